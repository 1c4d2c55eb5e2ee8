import { isUnder } from './indicator';
import type { Assessment, SharedService } from './findings';

/** Hosts where anyone can put content, so that the host's good name says nothing of one item. */
const DOMAINS: [SharedService, string][] = [
  ['mail', 'gmail.com googlemail.com outlook.com hotmail.com live.com yahoo.com icloud.com aol.com gmx.com gmx.de'],
  ['mail', 'proton.me protonmail.com tutanota.com tuta.io mail.com mail.ru yandex.ru qq.com 163.com zoho.com'],
  ['mail', 'sendgrid.net mailgun.org amazonses.com list-manage.com onmicrosoft.com'],
  ['shortener', 'bit.ly t.co tinyurl.com goo.gl ow.ly is.gd buff.ly rebrand.ly cutt.ly rb.gy t.ly lnkd.in shorturl.at'],
  ['hosting', 'github.com githubusercontent.com gitlab.com bitbucket.org pastebin.com sourceforge.net archive.org'],
  ['hosting', 'drive.google.com docs.google.com sites.google.com script.google.com forms.gle googleapis.com'],
  ['hosting', 'googleusercontent.com sharepoint.com 1drv.ms forms.office.com windows.net amazonaws.com'],
  ['hosting', 'dropbox.com dropboxusercontent.com box.com mega.nz mediafire.com wetransfer.com ipfs.io'],
  ['hosting', 'discord.com discordapp.com discordapp.net t.me telegram.org telegra.ph wordpress.com weebly.com'],
  ['hosting', 'github.io pages.dev workers.dev r2.dev web.app firebaseapp.com azurewebsites.net blogspot.com'],
  ['hosting', 'netlify.app vercel.app herokuapp.com ngrok.io ngrok-free.app trycloudflare.com wixsite.com'],
  ['cdn', 'cloudfront.net akamaihd.net akamaized.net fastly.net azureedge.net jsdelivr.net unpkg.com b-cdn.net'],
];

/** The kind of shared service that a host is, by its name or by what a source says of it. */
export function sharedService(host: string, { facts }: Assessment): SharedService | undefined {
  const listed = DOMAINS.find(([, domains]) => domains.split(' ').some((domain) => isUnder(host, domain)));
  return listed?.[0] ?? facts.sharedService;
}
