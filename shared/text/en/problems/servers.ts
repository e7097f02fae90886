export const servers = {
  'wrong-password/imap-off':
    'IMAP is turned off for this mailbox. Turn it on in your provider’s web mail, or ask your administrator. {{host}} said: “{{said}}”',
  'wrong-password/app-password':
    'Use an app password, made in your provider’s security settings. {{host}} said: “{{said}}”',
  'wrong-password/expired':
    'The password has expired. Set a new one with your provider, and enter it here. {{host}} said: “{{said}}”',
  'wrong-password/unknown-user':
    'Check the user name: some servers want only the part before the @. {{host}} said: “{{said}}”',
  'wrong-password/no-method': '{{host}} does not allow this way of logging in.',
  'no-encryption/either':
    '{{host}} offers neither TLS nor STARTTLS on port {{port}}, so no password was sent.',
  'unknown-host': 'Unknown host {{host}}: check the name and your network.',
  offline: 'Cannot reach {{host}}: {{detail}}',
  'offline/closed': 'The server closed the connection.',
  'wrong-password': 'Wrong password or user name: {{host}} refused the login ({{said}})',
  'no-encryption':
    '{{host}} does not offer the encryption that is set for this port, so no password was sent.',
  'untrusted-certificate':
    'Untrusted certificate from {{host}} ({{code}}). Its SHA-256 fingerprint is {{fingerprint}}.',
  'changed-certificate':
    'The certificate of {{host}} has changed: it is not the one trusted for this account. Its SHA-256 fingerprint is {{fingerprint}}.',
  'mailbox-full': 'The mailbox on {{host}} is full, so mail cannot be moved: “{{said}}”',
  throttled: '{{host}} is busy and asks to wait: “{{said}}”',
  'server-refused': '{{host}} refused a request: “{{said}}”',
  'server-refused/no-inbox': '{{host}} lists no Inbox.',
  'server-refused/no-folder': 'There is no folder {{path}}.',
  'server-refused/no-move': 'This mailbox has no MOVE.',
  'server-refused/read-only': '{{host}} allows no changes to "{{path}}".',
  'server-refused/moves-left':
    'The server did not carry out every move, or keeps renumbering its mail. The rest will be tried again.',
} as const;
