export const away = {
  flood: {
    noticed: '短时间内涌入了 {{count, number}} 封注册确认邮件。这种邮件轰炸常被用来掩盖真正的提醒。',
    companions: '同一时段，你认识的发件人发来了：',
    companionsLabel: '来自已知发件人的邮件',
    noCompanions: '同一时段没有你认识的发件人的邮件。仍请检查一下银行和购物账户。',
    setAside: '把 {{count, number}} 封移到 {{folder}}',
    keep: '留在原处',
    title: '{{address}} 遭到注册邮件轰炸',
    try: '模拟邮件轰炸',
  },
  away: {
    unsureFolder: '把待确认邮件放进单独的文件夹',
    unsureFolderHint: '在任何设备上都能处理：把邮件从“{{folder}}”移到收件箱或垃圾邮件，Mailsift 就会学习。',
    wanted_other: '有 {{count, number}} 封正常邮件进了垃圾邮件文件夹',
    wantedFrom: '发件人 {{senders}}，收件账户 {{address}}',
  },
};
