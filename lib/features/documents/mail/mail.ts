/** A part that is not the body. One without a name, such as a picture in the body, is read but not hashed. */
export type MailPart = { name?: string; type: string; bytes: Uint8Array };

/** A mail, whatever format it was saved in. Header keys are in lower case, and the topmost header is the first. */
export type Mail = {
  headers: { key: string; value: string }[];
  subject: string;
  text: string;
  html: string;
  parts: MailPart[];
  /** Each completes a sentence that starts with the name of the mail. */
  remarks: string[];
};
