import type { servers as english } from '../../en/problems/servers.ts';

export const servers: Record<keyof typeof english, string> = {
  'unknown-host': '找不到服务器 {{host}}，请检查服务器地址和网络。',
  offline: '无法连接到 {{host}}。',
  'offline/closed': '服务器断开了连接。',
  'wrong-password': '密码或用户名不正确，{{host}} 拒绝了登录。服务器的答复：“{{said}}”',
  'no-encryption': '{{host}} 的这个端口不支持所选的加密方式，因此没有发送密码。',
  'untrusted-certificate': '{{host}} 的证书不受信任（{{code}}）。它的 SHA-256 指纹是 {{fingerprint}}。',
  'changed-certificate':
    '{{host}} 的证书已更换，不再是这个账户信任的那一张。它的 SHA-256 指纹是 {{fingerprint}}。',
  'mailbox-full': '{{host}} 上的邮箱已满，无法移动邮件。服务器的答复：“{{said}}”',
  throttled: '{{host}} 正忙，要求稍后再试。服务器的答复：“{{said}}”',
  'server-refused': '{{host}} 拒绝了请求。服务器的答复：“{{said}}”',
  'server-refused/no-inbox': '{{host}} 上没有收件箱。',
  'server-refused/no-folder': '没有名为“{{path}}”的文件夹。',
  'server-refused/no-move': '这个邮箱不支持 MOVE 命令。',
  'server-refused/read-only': '{{host}} 不允许修改“{{path}}”。',
  'server-refused/moves-left': '服务器没有完成全部移动，或者在不断给邮件重新编号。其余的稍后会重试。',
};
