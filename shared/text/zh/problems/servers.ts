import type { servers as english } from '../../en/problems/servers.ts';

export const servers: Record<keyof typeof english, string> = {
  'wrong-password/imap-off':
    '这个邮箱没有开启 IMAP。请在网页版邮箱中开启，或联系管理员。{{host}} 的答复：“{{said}}”',
  'wrong-password/app-password':
    '请使用应用专用密码，可在服务商的安全设置中生成。{{host}} 的答复：“{{said}}”',
  'wrong-password/expired': '密码已过期。请到服务商处设置新密码，再在这里输入。{{host}} 的答复：“{{said}}”',
  'wrong-password/unknown-user': '请检查用户名，有些服务器只需要 @ 前面的部分。{{host}} 的答复：“{{said}}”',
  'wrong-password/no-method': '{{host}} 不允许以这种方式登录。',
  'no-encryption/either': '{{host}} 的 {{port}} 端口既不支持 TLS，也不支持 STARTTLS，因此没有发送密码。',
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
