export const moves = {
  'junk-unknown':
    '"{{path}}" may be the Junk folder, so spam waits. Choose that one or a new one, in the window or with "mailsift account folders {{address}} junk FOLDER", where Junk names a new one.',
  'server-refused/original-stays':
    'The server copied mail out of "{{path}}", but does not remove the original, so it is in both folders. Nothing more leaves that folder until the server allows it, you delete the original, or you undo the move.',
} as const;
