export const connection = {
  connection: {
    edit: 'Server and sign-in',
    change: 'Change settings',
    save: 'Check and save',
    login: 'Sign in with',
    'by-password': 'A password',
    'by-oauth': 'The browser',
    'by-command': 'The password command',
    keepPassword: 'Unchanged',
    pinned: 'Only the certificate that you approved is trusted.',
    unpin: 'Forget it',
    client: 'OAuth client ID',
    waiting: 'Mailsift will try this password when the server is back. You can close this.',
  },
  field: {
    missing: 'Fill in this field.',
    invalid: 'This value is not allowed here.',
  },
  loginAdvice: {
    server: 'Check Host and Port, and that this computer is online.',
    port: 'Check Port: it is usually 993 or 143.',
    password: 'Check Password. If it is right, check User name in the server settings.',
  },
};
