import type { moves as english } from '../../en/problems/moves.ts';

export const moves: Record<keyof typeof english, string> = {
  'junk-unknown':
    '“{{path}}”可能是 {{address}} 的垃圾邮件文件夹。请选用它或新建一个，在此之前不会移动垃圾邮件。',
  'server-refused/original-stays':
    '服务器已从“{{path}}”复制了邮件，却不移除原件，所以两个文件夹中都有这封邮件。在服务器允许移除、你删除原件或撤销这次移动之前，不会再从该文件夹移出邮件。',
};
