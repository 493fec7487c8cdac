/** `manager` is a role in the open farm, and `admin` a role on the server. */
export type Access = 'anyone' | 'signed-out' | 'signed-in' | 'manager' | 'admin';

/** `role` is undefined when nobody is signed in. */
export function mayOpen(access: Access, role: string | undefined, mayManage: boolean): boolean {
  if (access === 'anyone') return true;
  if (role === undefined) return access === 'signed-out';
  if (access === 'manager') return mayManage;
  return access === 'signed-in' || (access === 'admin' && role === 'admin');
}
