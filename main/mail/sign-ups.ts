/** A flood is made by filling in forms all over the web, so its mail comes in every language. */
const SIGN_UP = new RegExp(
  [
    String.raw`\b(?:confirm|verify|activate|validate|complete|finish)\b.{0,30}\b(?:subscri|e-?mail|address|regist|sign.?up|account|opt.?in|membership)`,
    String.raw`\b(?:subscription|registration|sign.?up|e-?mail|account|newsletter)\b.{0,20}\b(?:confirm|verif|activat|details|created|success)`,
    String.raw`\bwelcome (?:to|aboard)\b|\bthanks?(?: you)? for (?:subscribing|signing up|registering|joining|contacting)`,
    String.raw`\b(?:you(?:.re| are|.ve| have)(?: now| been)?|successfully) (?:subscribed|signed up|registered|on the list)|please confirm\b`,
    '(?:确认|確認|验证|驗證|激活|完成).{0,8}(?:订阅|訂閱|邮箱|郵箱|注册|註冊|[账帐帳][户号號])|(?:订阅|訂閱|注册|註冊|邮箱).{0,4}(?:成功|确认|確認|验证|激活)|[欢歡]迎(?:加入|注册|订阅|来到|使用)|感谢.{0,4}(?:订阅|注册)',
    'bestätig|anmeldung|willkommen|confirme[rz]? (?:votre|su|sua|seu)|inscription|bienvenu|bienvenid|suscripci|bem.vind|inscriç|iscrizione|benvenut',
    'bevestig|welkom|potwierd|подтвер(?:дите|ждение)|добро пожаловать|регистраци|登録(?:確認|完了)|ようこそ|가입',
  ].join('|'),
  'i',
);

/** Whether a message's subject or first words read like the answer to a web form. */
export const readsLikeSignUp = (subject: string, snippet: string): boolean =>
  SIGN_UP.test(subject.slice(0, 300)) || SIGN_UP.test(snippet);
