export interface Account {
  name: string;
  username: string;
  password: string;
}

// Fixed passwords are safe here: the demo listens on loopback and holds nothing real.
export const ADMIN: Account = { name: 'Admin', username: 'admin', password: 'demo-admin' };

export const OPERATOR: Account = {
  name: 'Demo operator',
  username: 'operator',
  password: 'demo-operator',
};

/** Has registered, and waits for an admin's approval. */
export const APPLICANT: Account = {
  name: 'Demo applicant',
  username: 'applicant',
  password: 'demo-applicant',
};
