import type { files as english } from '../../en/problems/files.ts';

export const files: Record<keyof typeof english, string> = {
  'bad-file/unreadable': '无法读取 {{path}}。{{why}}',
  'bad-file/unwritable': '无法写入 {{path}}。{{why}}',
  'bad-file/missing': '该文件或文件夹不存在。',
  'bad-file/folder': '这是一个文件夹，不是文件。',
  'bad-file/forbidden': '没有访问权限。',
  'bad-file/system': '系统报告了错误。',
  'bad-file/data-folder': '无法把 {{path}} 用作数据文件夹：{{why}}',
  'bad-file/not-a-file': '{{path}} 不是文件或文件夹。请先把邮件保存为文件。',
  'bad-file/damaged': '文件已损坏、不完整或有密码保护。',
  'bad-file/archive': 'Mailsift 打不开这种压缩包，请先解压。',
  'bad-file/outlook': '这是 Outlook 的专有格式（.msg 或 .pst），请先另存为 .eml 或 mbox。',
  'bad-input/both-labels': '{{path}} 不能既是垃圾邮件又是正常邮件。',
  'bad-file/newer-export':
    '{{path}} 由更新版本的 Mailsift 导出（格式 {{version}}）。数据未作改动，请升级 Mailsift。',
  'bad-file/huge-export': '{{path}} 超出了导出文件的上限：解压后 1 GB，每行 64 MB。',
  'bad-file/not-an-export': '{{path}} 已损坏，或者不是 Mailsift 导出的文件。数据未作改动。',
  'bad-input/export-over-database': '这是数据库文件本身，请换一个文件名。',
  'disk-full': '磁盘已满，无法保存数据。邮件没有丢失，请腾出空间后重试。',
  'disk-full/model': '磁盘已满，无法保存模型。',
  'damaged-database':
    '数据库已损坏。你的邮件仍完好地保存在服务器上。请用备份恢复数据文件夹中的 mailsift.db，或者把它移走后重新开始。',
  'newer-database':
    '这些数据来自更新版本的 Mailsift（格式 {{version}}，当前版本最高支持 {{newest}}）。数据未作改动，请升级 Mailsift。',
};
