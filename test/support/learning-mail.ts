import { parseMail } from '../../main/mail/parse-mail.ts';
import { seededRandom } from '../../main/classifier/random.ts';
import { publicMail } from './public-mail.ts';

/** Public mail as `{ digest, label }`. */
export async function labelledMail(count) {
  const messages = [];
  for (const { spam, source } of publicMail(count)) {
    const { digest } = await parseMail(source);
    messages.push({ digest: JSON.stringify(digest), label: spam ? 'spam' : 'good' });
  }
  return messages;
}

export function digestOf(fields) {
  const texts = { subject: '', fromName: '', fromAddress: '', text: '', hiddenText: '' };
  return { ...texts, headers: [], links: [], structure: [], attachments: [], ...fields };
}

export function written(label, fields) {
  return { label, digest: JSON.stringify(digestOf(fields)) };
}

/** Model-written phrases, from which `composed` makes up mail of each kind. */
const PHRASES = {
  chineseSpam: `本公司有多余发票可以代开 税点优惠欢迎来电咨询 验证后再付款保证真实 恭喜您获得幸运大奖 请点击链接领取奖金
    无抵押贷款当天到账 低价出售名牌手表 免费试用机会不要错过 我们可以为你的公司提供服务 如有打扰请您原谅`,
  chineseGood: `明天下午我们开会讨论项目进度 请把修改后的报告发给我 周末一起去爬山怎么样 妈妈说家里一切都好 论文的第三章还需要补充
    我们公司的会议室已经订好了 如有问题请给我打电话 谢谢你上次的帮助 孩子下个星期开学 火车票我已经买好了`,
  germanSpam: `Sie haben einen Preis gewonnen|jetzt kostenlos anmelden und sparen|günstige Kredite ohne Prüfung für Sie
    nur heute gilt dieses Angebot|klicken Sie hier und wir zahlen sofort|das ist nicht zu übertreffen`,
  germanGood: `wir treffen uns morgen nach der Arbeit|haben Sie den Bericht schon gelesen|das ist für mich kein Aufwand
    vielen Dank und bis nächste Woche|ich bringe heute die Unterlagen mit|leider kann ich nicht früher kommen`,
  receipt: `thank you for your order|your payment was received|the invoice total includes tax|your parcel has shipped
    keep this receipt for your records|charged to your card|order number and billing address`,
  travel: `your flight is confirmed|check in opens a day before departure|the hotel booking includes breakfast
    boarding pass and seat number|baggage allowance for this trip|arrive early at the airport gate`,
  gardening: `this week in the allotment|prune your roses before the frost|our guide to compost and mulch
    seed offers for members|readers share their tomato harvest|how to keep slugs off the lettuce|bulbs to plant now`,
};

export function composed(kind, label, count, fields = {}) {
  const phrases = PHRASES[kind].split(kind.startsWith('chinese') ? /\s+/ : /\||\n\s+/);
  const random = seededRandom(count);
  const phrase = () => phrases[Math.floor(random() * phrases.length)];
  return Array.from({ length: count }, () =>
    written(label, { subject: phrase(), text: Array.from({ length: 4 }, phrase).join(', '), ...fields }),
  );
}
