/** Text for a notification, prompt or list row, where `[a](command:b)` would be a link and `$(a)` an icon. */
export function plain(text: string): string {
  return text.replace(/(?<=[\]$])\(/g, "\u200b(");
}
