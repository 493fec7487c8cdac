export type Access = 'signed-out' | 'signed-in' | 'admin';

/** `role` is undefined when nobody is signed in. */
export function mayOpen(access: Access, role: string | undefined): boolean {
  if (role === undefined) return access === 'signed-out';
  return access === 'signed-in' || (access === 'admin' && role === 'admin');
}
