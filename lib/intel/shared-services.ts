import { isUnder } from './indicator';
import type { Assessment, SharedService } from './findings';

/** Hosts where anyone can put content, so that the host's good name says nothing of one item. */
const DOMAINS: [SharedService, string][] = [
  ['mail', 'gmail.com googlemail.com outlook.com hotmail.com live.com yahoo.com icloud.com aol.com gmx.com gmx.de'],
  ['mail', 'proton.me protonmail.com tutanota.com tuta.io mail.com mail.ru yandex.ru qq.com 163.com zoho.com'],
  ['mail', 'sendgrid.net mailgun.org amazonses.com list-manage.com'],
  ['shortener', 'bit.ly t.co tinyurl.com goo.gl ow.ly is.gd buff.ly rebrand.ly cutt.ly rb.gy t.ly lnkd.in shorturl.at'],
  ['hosting', 'github.com githubusercontent.com gitlab.com bitbucket.org pastebin.com sourceforge.net archive.org'],
  ['hosting', 'drive.google.com docs.google.com sites.google.com script.google.com forms.gle googleapis.com'],
  ['hosting', 'googleusercontent.com 1drv.ms forms.office.com forms.microsoft.com drive.usercontent.google.com'],
  ['hosting', 'dropbox.com dropboxusercontent.com box.com mega.nz mediafire.com wetransfer.com we.tl ipfs.io'],
  ['hosting', 'gofile.io transfer.sh file.io catbox.moe pixeldrain.com sendspace.com canva.com notion.so'],
  ['hosting', 'discord.com discordapp.com discordapp.net t.me telegram.org telegra.ph'],
  ['cdn', 'jsdelivr.net unpkg.com'],
];

/** These give each customer a subdomain. That subdomain is one customer's, but a good verdict on it can be the service's. */
const SUFFIXES: [SharedService, string][] = [
  ['mail', 'onmicrosoft.com'],
  ['hosting', 'sharepoint.com windows.net amazonaws.com wordpress.com weebly.com'],
  ['hosting', 'github.io pages.dev workers.dev r2.dev web.app firebaseapp.com azurewebsites.net blogspot.com'],
  ['hosting', 'netlify.app vercel.app herokuapp.com ngrok.io ngrok-free.app trycloudflare.com wixsite.com'],
  ['cdn', 'cloudfront.net akamaihd.net akamaized.net fastly.net azureedge.net b-cdn.net'],
];

const kindIn = (table: [SharedService, string][], isMatch: (domain: string) => boolean) =>
  table.find(([, domains]) => domains.split(' ').some(isMatch))?.[0];

/** Whether this very host serves many people, by its name. */
export const isSharedSite = (host: string): boolean =>
  Boolean(
    kindIn(DOMAINS, (domain) => isUnder(host, domain)) ??
    kindIn(SUFFIXES, (suffix) => host === suffix || host === `www.${suffix}`),
  );

/** The kind of shared service that a host is, by its name or by what a source says of it. */
export function sharedService(host: string, { facts }: Assessment): SharedService | undefined {
  return kindIn([...DOMAINS, ...SUFFIXES], (domain) => isUnder(host, domain)) ?? facts.sharedService;
}
