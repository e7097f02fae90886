export const moves = {
  'server-refused/original-stays':
    'The server copied mail out of "{{path}}", but does not remove the original, so it is in both folders. Nothing more leaves that folder until the server allows it, you delete the original, or you undo the move.',
} as const;
