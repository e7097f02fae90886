import type { engine as english } from '../../en/problems/engine.ts';

export const engine: Record<keyof typeof english, string> = {
  unexpected: '出了点问题，请重试。',
  'unexpected/parser-closed': '邮件解析已经停止。',
  'worker-crashed/parser': '邮件解析意外中止，邮件没有丢失。',
  'worker-crashed/learner': '学习意外中止，邮件没有丢失。',
  'worker-crashed/damaged-model': '保存的模型已损坏，将根据已有的样本重新学习。',
  'bad-input/unknown-request': '不支持这项操作。',
  'bad-input/request': '输入的内容无效，请检查后重试。',
  'bad-input/in-sample': '请先退出示例邮箱。',
  'bad-input/dry-run': '之前的一次移动尚未完成，试运行无法继续。请先同步一次。',
  'bad-input/sender': '“{{typed}}”既不是邮箱地址也不是域名。请按 ann@example.org 或 example.org 的格式填写。',
  'bad-input/own-domain': '“{{typed}}”是整个域名。只有具体的地址才能设为你自己的地址。',
  'not-found/lesson': '没有第 {{id}} 项学习记录。',
  'not-found/sender-rule': '这条发件人规则不存在。',
  'not-found/entry': '无法撤销第 {{id}} 条记录：它不在操作记录中、已经撤销过，或者邮件已不存在。',
  'not-found/message': '找不到编号为 {{id}} 的邮件。',
  'not-found/message-gone': '编号为 {{id}} 的邮件已不在服务器上。',
  'unsubscribe-failed/not-offered': '这封邮件没有提供安全的一键退订。',
  'unsubscribe-failed/private-network': '退订地址指向内部网络，因此没有访问。',
  'unsubscribe-failed/unreachable': '无法连接到 {{host}}。',
  'unsubscribe-failed/refused': '{{host}} 没有接受退订请求（HTTP {{status}}）。',
};
