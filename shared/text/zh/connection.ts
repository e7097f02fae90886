import type { connection as english } from '../en/connection.ts';
import type { Translation } from '../translation.ts';

export const connection: Translation<typeof english> = {
  connection: {
    edit: '服务器与登录',
    change: '修改设置',
    save: '验证并保存',
    login: '登录方式',
    'by-password': '密码',
    'by-oauth': '浏览器',
    'by-command': '获取密码的命令',
    keepPassword: '保持不变',
    pinned: '目前只信任你确认过的那张证书。',
    unpin: '取消信任',
    client: 'OAuth 客户端 ID',
    waiting: '服务器恢复后，Mailsift 会用这个密码登录。现在可以关闭此窗口。',
  },
  field: {
    missing: '请填写此项。',
    invalid: '填写的内容无效。',
  },
  loginAdvice: {
    server: '请检查“服务器”和“端口”，并确认这台电脑已联网。',
    port: '请检查“端口”，通常是 993 或 143。',
    password: '请检查“密码”。如果密码无误，请检查服务器设置中的“用户名”。',
  },
};
