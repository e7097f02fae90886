/**
 * Patterns for lower-case text, apart by a comma and a space. English ones match whole words. A space also
 * matches a line break, and `~` stands for a few words.
 */
function phrases(english: string, chinese: string): RegExp {
  const anyOf = (list: string) =>
    list
      .trim()
      .split(/,\s+/)
      .map((phrase) => phrase.replaceAll(' ', '\\s').replaceAll('~', '[^.!?。！]{0,40}'))
      .join('|');
  return new RegExp(`\\b(?:${anyOf(english)})(?![a-z])|${anyOf(chinese)}`, 'g');
}

/** Codes, and warnings about an account or a journey. */
export const ALERTS = phrases(
  `(?:verification|security|confirmation|access|login|log-in|sign.?in|authentication|activation|recovery) (?:code|link|pin),
  one.time (?:pass\\w*|code|pin|link), passcode, otp, 2fa, two.(?:factor|step), magic link, is your ~code, your ~?code(?: is|:),
  (?:verify|confirm|activate) your (?:new )?(?:e-?mail|account|identity|address|subscription|registration|device),
  (?:reset|change) your ~?password, password (?:reset|change|was|has been|expires), new (?:sign.?in|log.?in|device),
  (?:sign|log).?in (?:attempt|alert|request), (?:signed|logged) in(?:to)? (?:to|from|on|your), (?:security|fraud|account|balance|transaction) (?:alert|notice|warning),
  (?:unusual|suspicious|unauthori[sz]ed) (?:activity|sign|log|transaction|charge|access)\\S*, if (?:this|it) was(?:n.t| not) you,
  if you did(?:n.t| not) (?:request|make|authori[sz]e|try), low balance, overdra(?:wn|ft), (?:payment|card) ~?(?:failed|declined|unsuccessful),
  (?:flight|train) ~(?:cancell?ed|delayed), gate change, account ~?(?:locked|suspended),
  temporary pass(?:word|code), your pin, your (?:e-?mail|phone|mobile|address|details)~(?:was|has been|have been|were) (?:changed|updated), new payee,
  did you (?:make|authori[sz]e) this, (?:do not|don.t) recogni[sz]e this, (?:product|safety) recall, recall notice, data breach`,
  `[验驗][证證][码碼], 校验码, 动态(?:密码|码|口令), 确认码, 登录码, 安全码, 一次性密码, (?:重置|找回|重设|修改)(?:您的|你的)?密码, 密码(?:已|重置|修改|找回),
  (?:异常|异地|新设备)~?登[录陆], 登[录陆](?:提醒|通知|异常), (?:安全|风险|交易|动账|消费|余额|账户变动)(?:提醒|警告|通知), (?:验证|激活|确认)(?:您的|你的)?(?:邮箱|[账帐][户号]),
  (?:非|不是)(?:您|你)?本人操作, 余额不足, (?:支付|扣款|扣费)失败, (?:航班|列车)~(?:取消|延误|变动|停运),
  临时密码, (?:手机号码?|邮箱)已(?:更换|修改|变更), 召回(?:通知|公告), (?:数据|信息)泄露(?:通知|公告)`,
);

/** Receipts, bills and parcels: the record of something that the person set going. */
export const RECORDS = phrases(
  `your (?:\\S+ ){0,3}(?:order|receipt|invoice|purchase|payment|refund|parcel|package|shipment|statement|bill)s? (?:has|have|is|are|was|will|from|for|number|no|#?\\d+),
  (?:order|invoice|receipt|booking|reservation|confirmation|tracking|transaction|shipment|policy) ?(?:number|no\\.|id|reference|ref|date|summary|details|total|#:? ?\\w+),
  (?:order|payment|booking|reservation|purchase|shipping|shipment|delivery|refund|renewal|transfer|deposit) (?:confirm\\w+|receipt|received|update|notification|notice|processed|issued|successful|complete\\w*|status|scheduled),
  thanks?(?: you)? for (?:your (?:recent )?(?:order|purchase|payment|booking|donation)|ordering|riding|booking),
  (?:has|have|was|were) (?:been |just |now )?(?:shipped|dispatched|delivered|refunded|charged|renewed|credited|debited),
  out for delivery, arriving (?:today|tomorrow|soon), (?:expected|scheduled|due) to (?:be delivered|arrive), (?:estimated|expected|scheduled) (?:delivery|arrival), delivery (?:date|window|attempt|address), (?:packages?|parcels?) (?:arriving|from), track (?:your |my |this )?(?:order|package|parcel|shipment|delivery),
  ready (?:for|to) (?:pick.?up|collect\\w*), sub-?total, (?:total|amount) (?:paid|due|charged), (?:grand|order) total, payment method, (?:card|account|visa|mastercard) ending,
  (?:billing|shipping) address, billed to, you (?:paid|sent|received) \\S{0,3}\\d\\S*, e-?ticket, boarding pass, your (?:return|shipping) label, your tickets? for`,
  `[订訂][单單](?:编?号|編?號|详情|金额|确认|状态), [您你]的~?(?:[订訂][单單]|包裹|快[递件]|账单|发票|退款|车票|机票), (?:运单|快递单|物流单|交易|流水)号, 取件(?:码|通知),
  已(?:经)?(?:发货|發貨|出貨|签收|送达|揽收|出库|支付|到账|退款|出票|开具|扣款|续费), (?:支付|付款|下单|退款|充值|还款|缴费|续费|预订|购票|出票|转账|扣款)成功,
  (?:实付|应付|应还|支付|交易|退款)(?:金额|款|总额), 电子(?:发票|账单|客票|收据), 对账单, 账单日, 还款日, 尾号, 收货(?:地址|人), 正在派送, 预计~?送达, 感谢[您你]的(?:订购|购买|惠顾)`,
);

/** Enough in the subject of a machine's mail, though people use these words too. */
export const RECORD_SUBJECTS = phrases(
  `receipts?, invoices?, orders?(?= (?:is|has|was)), your ~?(?:order|bill|purchase|return|ride|trip|tickets?), order \\S*\\d\\S*, ordered, statement, payment, refund\\w*, shipped, dispatched, shipment,
  delivered, delivery, parcels?, packages?, arriving, on (?:its|the) way, tracking, payslip, (?<![$£€])[a-z]{0,4}\\d[\\d-]{5,}\\d\\w*,
  bestellung, rechnung, sendung, paket, commande, facture, colis, pedido, factura, paquete, ordine, spedizione, paczk[aię], zamówieni[ae]`,
  `[订訂][单單], 收据, 收據, 小票, 发票, 發票, [账帐帳][单單], 快[递件], 包裹, 物流, 发货, 签收, 退款, 支付, 付款, 行程单, 工资[条单]`,
);

/** Other news of the person's own affairs: bookings, services and accounts. */
export const NOTICES = phrases(
  `your (?:\\w+ )?(?:appointment|booking|reservation|flight|train|itinerary|application|request|ticket|case|claim|prescription|results|policy|plan|membership|subscription|trial|domain|loans?|services?) (?:has|is|was|will|on|for|with|at|ends|expires|renews),
  (?:scheduled|planned|emergency|network|service) (?:maintenance|works?|outage|interruption), maintenance (?:notification|notice|window|id|event),
  (?:start|end) (?:date\\W{1,5}(?:and )?)?time[^:\\n]{0,12}:, (?:ticket|case|incident|reference|circuit|account|customer|request) ?(?:number|id|#:? ?\\w+), services? (?:affected|impact\\w*),
  this is (?:a|an|to) (?:reminder|notification|confirm\\w*|notify|inform), we(?:.ve| have) received your, could not be delivered, delivery (?:status notification|has failed)`,
  `[您你](?:的|所)?(?:预约|预订|申请|借阅|工单|航班|行程|会员|域名), (?:预约|挂号|报名|注册|提交)成功,
  (?:即将|已经?|将[在于]~)到期, (?:维护|停机|停水|停电|升级)(?:通知|公告), 工单号, 退信`,
);

/** A code itself, which settles the matter wherever it stands. */
export const CODE =
  /(?:(?:verification|security|log-?in|sign.?in|one.time|confirmation|your) (?:pass)?code|[验驗][证證][码碼]|校验码|动态密?码)\D{0,30}\b\d{3}[ -]?\d{1,5}\b(?! ?%)/;

/** What lasts for minutes is a code or a link to sign in with, whatever it is called. */
export const SHORT_LIVED = phrases(
  `(?:expires?|valid|good) (?:in|for|after|within) (?:only |the next )?\\w+ min(?:ute)?s`,
  `分[钟鐘][内內]?有效, 有效期[为為]?\\s?\\S{1,3}\\s?分[钟鐘], 分[钟鐘][后後](?:失效|过期)`,
);

export const NOTICE_SUBJECTS = phrases(
  `confirm\\w*, reminder, notification, notice, alert, appointment, booking, reservation, itinerary, check.in, maintenance, outage, incident, expir\\w+, renew\\w*,
  overdue, due, cancell?ed, rescheduled, failed, completed, is ready, action required, undeliver\\w+, returned mail, invitation:, your (?:account|flight|train|card|application|request)`,
  `通知, 提醒, 确认, 预约, 预订, 到期, 续费, 成功, 失败, 告警, 航班, 行程`,
);

export const OFFERS = phrases(
  `\\d+ ?% ?(?:off|discount), \\d+ off, save (?:up to |an extra )?\\S?\\d+%?, half.price, (?:on|flash|summer|winter|spring|autumn|fall|holiday|big) sale, sale (?:ends|starts|is|now), clearance,
  (?:shop|buy|order|book|register|subscribe|upgrade) (?:now|today), shop (?:the|all|our|new), free (?:shipping|delivery|gift|trial), (?:promo|discount|coupon|voucher|offer) code, use code, coupons?,
  limited.time, (?:special|exclusive|limited|introductory) (?:offer|deal|price|discount)s?, offer (?:ends|expires|valid), ends (?:tonight|soon|sunday|tomorrow), last chance, don.t miss, today only,
  new (?:arrivals|collection|season), best.?sellers?, back in stock, (?:your|in) (?:cart|basket), black friday, cyber monday, while (?:stocks|supplies) last, we miss you, just for you, early.bird, (?:best|top|hot|great|daily|weekend) deals, webinar`,
  `[优優]惠, 促[销銷], 折扣, 特[价價卖惠], 限[时時], [抢搶][购購], 秒杀, 包邮, 满\\d+元?减, 立减, 直降, \\d折, [一二三五七八九]折, 低至, 新品, 上新, 爆款, 大促, 红包, 领券, 福利, 会员(?:日|专享), 专享, 双(?:11|十一|12|十二),
  立即(?:购买|领取|报名|查看|订阅|体验), 名额有限, 免费(?:领|试|报名), 购物车`,
);

/** How a publication speaks of itself. */
export const ISSUES = phrases(
  `newsletter, in this (?:issue|edition), this (?:week|month).s (?:issue|edition), (?:weekly|daily|monthly) (?:digest|round-?up|briefing|update|news), issue (?:no\\. ?|#)?\\d+,
  read (?:more|the full), top stories, (?:view|read|open) ~?(?:in (?:your |a )?(?:web )?browser|online|as a web ?page), web version, forward ~?to a friend`,
  `电子(?:报|杂志|期刊), 電子報, [周月]刊, 第\\s?\\d+\\s?期, 本期, 每[周日月](?:精选|推荐), 阅读(?:全文|原文|更多), 无法正常(?:显示|浏览|查看), 网页版`,
);

export const WAYS_OUT = phrases(
  `unsubscribe, opt.out, (?:manage|update|change) (?:your |my )?(?:e-?mail |subscription |marketing |communication )?(?:preferences|subscriptions?),
  (?:no longer|don.t|do not|rather not) (?:wish|want)? ?(?:to )?(?:receive|get|hear), stop (?:receiving|these), you(?:.re| are) (?:currently )?subscribed, you (?:signed up|subscribed|opted), to be removed`,
  `退[订訂], 取消[订訂][阅閱], 不(?:想|希望|愿)(?:再|继续)?(?:收到|接收), 不再(?:收到|接收)`,
);

export const UNATTENDED = phrases(
  `automat(?:ed|ic|ically generated) (?:message|e-?mail|notification|notice), (?:do not|don.t) reply, not monitored, unmonitored`,
  `系统(?:自动|邮件), 自动发[送出], 请勿(?:直接)?回复, 請勿(?:直接)?回覆`,
);

/** The footers of discussion lists, for mail whose headers have been lost. */
export const LIST_FOOTERS = phrases(
  `mailman/listinfo, to post to this (?:group|list), subscribed to the google groups, view this discussion, reply to this e-?mail directly, unsubscribe from this group`,
  `您订阅了~(?:论坛|群组), 要(?:向|在)此(?:论坛|群组)发帖`,
);

/** Chinese senders must mark an advertisement so in its subject. */
export const ADVERTISEMENT = /[(（[【]\s?(?:ad|adv|广告|廣告)\s?[)）\]】]|^adv?:/;
export const REPLY = /^(?:\[[^\]]{1,40}\] ?)?(?:re|fwd?|aw|回[复覆]|答复|转发|轉寄) ?(?:\[\d+\])?[:：]/;
/** The lines with which a mail client brings in another message. */
export const QUOTATION =
  /^>|original message|forwarded (?:by|message)|wrote ?:|原始邮件|写道[:：]|的大作中提到/m;

/** Firms say "we". */
export const FIRST_PERSON =
  /\bi(?:['’][mdlv]| (?:am|was|ha(?:ve|d)|will|can|[wc]ould|do|did|just|also|think|thought|hope|know|need|want|got|sent|\w+ed)\b)|我(?![们們的司行])/;

/** Words before the @. Nobody reads the first sort of mailbox, and the second may be a person's desk. */
export const ROBOTS = /no.?t?.?reply|notif|^(?:notices?|alerts?|auto\w*|mailer-daemon|postmaster|system)\b/;
export const DESKS =
  /order|receipt|billing|invoice|payment|statement|ship(?:ping|ment)|track|deliver|booking|reservation|ticket|confirm|security|verif|account|service|support|customer|maint|^(?:noc|info|hello|team|contact|help|mail|admin|shop|store)$/;
export const PUBLISHERS =
  /newsletter|\b(?:e?news|marketing|promo(?:tions?)?|offers?|deals|digest|weekly|daily|edm|campaigns?)\b/;
