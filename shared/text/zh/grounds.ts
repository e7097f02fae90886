export const grounds = {
  warning: {
    tag: '疑似冒充',
    'borrowed-name': '陌生地址：你认识的“{{name}}”用的是 {{usual}}。',
    'look-alike-domain': '疑似仿冒地址：{{domain}} 并不是 {{imitates}}。',
    'failed-authentication': '身份验证失败：你的邮件服务器无法确认这封邮件来自 {{address}}。',
    'disguised-link': '伪装的链接：显示的是 {{shown}}，实际指向 {{target}}。',
  },
  ground: {
    firstContact: '这是该发件人的第一封邮件。',
    writtenTo_other: '你给对方写过 {{count, number}} 封邮件。',
    junked_other: '该发件人的 {{received, number}} 封邮件中，有 {{count, number}} 封是垃圾邮件。',
    read: '该发件人的 {{received, number}} 封邮件中，你读过 {{read, number}} 封。',
    unread: '该发件人的 {{received, number}} 封邮件你都没有读过。',
    likeMarked_other: '与你标为垃圾邮件的 {{count, number}} 封邮件相似。',
    likeSpam_other: '与你收到过的 {{count, number}} 封垃圾邮件相似。',
    sentLikeSpam: '它的发送方式和版式像你收到的垃圾邮件。',
    sentLikeGood: '它的发送方式和版式像你的正常邮件。',
    fromOthers: '其他账户学到的内容改变了这个判断。',
    more: '另有 {{count, number}} 封。',
  },
};
