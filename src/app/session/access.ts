export type Access = 'anyone' | 'signed-out' | 'signed-in' | 'admin';

/** `role` is undefined when nobody is signed in. */
export function mayOpen(access: Access, role: string | undefined): boolean {
  if (access === 'anyone') return true;
  if (role === undefined) return access === 'signed-out';
  return access === 'signed-in' || (access === 'admin' && role === 'admin');
}
