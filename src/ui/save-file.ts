import { MINUTE_MS } from '../domain/time/durations';

export function saveFile(file: Blob, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  // Safari reads the file only after its question to the user.
  setTimeout(() => URL.revokeObjectURL(link.href), MINUTE_MS);
}
