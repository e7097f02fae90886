import { CODE, FIRST_PERSON, RECORDS, REPLY } from './kinds/wording.ts';

/** A flood is made by filling in forms all over the web, so its mail comes in every language. */
const SIGN_UP = new RegExp(
  [
    String.raw`\b(?:confirm|verify|activate|validate|complete|finish)\b.{0,30}\b(?:subscri|e-?mail|address|regist|sign.?up|account|opt.?in|membership)`,
    String.raw`\b(?:subscription|registration|sign.?up|e-?mail|account|newsletter)\b.{0,20}\b(?:confirm|verif|activat|details|created|success)`,
    String.raw`\bwelcome (?:to|aboard)\b|\bthanks?(?: you)? for (?:subscribing|signing up|registering|joining|contacting)`,
    String.raw`\b(?:you(?:.re| are|.ve| have)(?: now| been)?|successfully) (?:subscribed|signed up|registered|on the list)|please confirm\W*$`,
    '(?:确认|確認|验证|驗證|激活|完成).{0,8}(?:订阅|訂閱|邮箱|郵箱|注册|註冊|[账帐帳][户号號])|(?:订阅|訂閱|注册|註冊|邮箱).{0,4}(?:成功|确认|確認|验证|激活)|[欢歡]迎(?:加入|注册|订阅|来到|使用)|感谢.{0,4}(?:订阅|注册)',
    'bestätig|anmeldung|willkommen|confirme[rz]? (?:votre|su|sua|seu)|inscription|bienvenu|bienvenid|suscripci|bem.vind|inscriç|iscrizione|benvenut',
    'bevestig|welkom|potwierd|подтвер(?:дите|ждение)|добро пожаловать|регистраци|登録(?:確認|完了)|ようこそ|가입',
  ].join('|'),
  'i',
);

/** Money, and changes to an account: what a flood is sent to hide, though it too may ask to be confirmed. */
const AT_STAKE = new RegExp(
  [
    String.raw`[$£€¥￥] ?\d[\d,.]*(?![\d,.]| off)|\d ?(?:[€元]|usd|eur|gbp)`,
    String.raw`\b(?:payee|payment|transfer|withdrawal|transaction|loan|credit card|identity|fraud|unusual|suspicious|unauthori[sz]ed)`,
    String.raw`\bnew (?:device|sign.?in|log.?in|e-?mail|phone)|\b(?:changed?|reset|locked)\b`,
    '[转轉][账帳出]|付款|支付|扣款|[贷貸]款|信用卡|[异異]常|异地|新设备|更[换改]|[变變]更|修改|重置|[验驗][证證][码碼]',
    'bestell|zahlung|überweisung|commande|paiement|virement|pedido|pagamento|ordine|заказ|плат[её]ж',
  ].join('|'),
);
const NO_SIGN_UP = [AT_STAKE, RECORDS, CODE, REPLY, FIRST_PERSON];

/**
 * Whether a message's subject or first words read like the answer to a web form, and like nothing else. A code may be one
 * that the person is waiting for, and no form says "I".
 */
export function readsLikeSignUp(subject: string, snippet: string): boolean {
  const parts = [subject.slice(0, 300), snippet];
  const whole = parts.join('\n').toLowerCase();
  return parts.some((part) => SIGN_UP.test(part)) && NO_SIGN_UP.every((sort) => whole.search(sort) < 0);
}
