// Keeps every test away from the developer's own keychain and OAuth clients.
process.env.DBUS_SESSION_BUS_ADDRESS = 'disabled:';
for (const name of Object.keys(process.env)) {
  if (name.startsWith('MAILSIFT_') && name.includes('_CLIENT_')) delete process.env[name];
}
