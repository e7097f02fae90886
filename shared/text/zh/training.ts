import type { training as english } from '../en/training.ts';
import type { Translation } from '../translation.ts';

export const training: Translation<typeof english> = {
  training: {
    title: '从文件学习',
    hint: '可以用 Thunderbird 配置文件夹、Apple 邮件、Google Takeout、Maildir，或 mbox 和 .eml 文件来训练 Mailsift。学习之前会先告诉你找到了什么。',
    learnFor: '用于',
    mailbox: '学习整个邮箱',
    spam: '学习垃圾邮件',
    good: '学习正常邮件',
    files: '选择文件…',
    folder: '选择文件夹…',
    reading: '已读取 {{count, number}} 封…',
    found: '找到可学习的垃圾邮件 {{spam, number}} 封、正常邮件 {{good, number}} 封。',
    foundNothing: '没有找到可学习的邮件。',
    learn: '开始学习',
    learnt: '已学习垃圾邮件 {{spam, number}} 封、正常邮件 {{good, number}} 封。',
    forget: '可以在“学习记录”页面忘掉这次导入。',
    skipped: '跳过 {{count, number}} 项：{{reason}}',
  },
  skipped: {
    known: '已经学过',
    conflict: '同一封邮件另有相反的标记',
    trash: '已删除的邮件',
    drafts: '草稿和未发出的邮件',
    sent: '已发送的邮件',
    undelivered: '尚未投递完的邮件',
    unlabelled: '无从判断是垃圾邮件还是正常邮件',
    unclear: '所在文件夹可能存放垃圾邮件，如需学习请单独选择该文件夹',
    unreadable: '无法解析的邮件',
    empty: '空文件',
    'not-mail': '不是邮件的文件',
    outlook: 'Outlook 的 .msg 或 .pst 文件，请先另存为 .eml 或 mbox',
    archive: 'Mailsift 打不开的压缩包，请先解压',
    damaged: '已损坏、不完整或有密码保护的文件',
    unopened: '无法打开的文件或文件夹',
  },
};
