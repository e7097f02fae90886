import { expect, test } from 'vitest';
import { meaningOfName } from '../../../main/imap/folder-names.ts';
import { folderMeanings } from '../../../main/imap/folder-roles.ts';
import { FILLER_WORDS, ROLE_OF_TRANSLATION } from '../../../main/imap/folder-vocabulary.ts';

const meaningsOf = (...paths) =>
  folderMeanings(
    paths.map((path) => ({
      path,
      name: path.split('/').at(-1),
      topLevel: !path.includes('/'),
      flags: new Set(),
    })),
    new Map(),
  );
const rolesOf = (...paths) =>
  [...meaningsOf(...paths).values()].map(({ role, ambiguous }) => (ambiguous ? 'ask' : role));

test.each([
  ['Arabic', 'الرسائل غير المرغوب فيها', 'العناصر المحذوفة', 'البريد المرسل'],
  ['Chinese', '垃圾邮件', '已删除', '已发送'],
  ['Chinese, traditional', '垃圾郵件', '刪除的郵件', '寄件備份'],
  ['Czech', 'Nevyžádaná pošta', 'Odstraněná pošta', 'Odeslaná pošta'],
  ['Danish', 'Uønsket mail', 'Slettet post', 'Sendt post'],
  ['Dutch', 'Ongewenste e-mail', 'Verwijderde items', 'Verzonden items'],
  ['English', 'Junk Email', 'Deleted Items', 'Sent Items'],
  ['Finnish', 'Roskaposti', 'Poistetut', 'Lähetetyt'],
  ['French', 'Courrier indésirable', 'Éléments supprimés', 'Éléments envoyés'],
  ['German', 'Junk-E-Mail', 'Gelöschte Elemente', 'Gesendete Objekte'],
  ['Greek', 'Ανεπιθύμητη αλληλογραφία', 'Διαγραμμένα', 'Απεσταλμένα'],
  ['Hindi', 'स्पैम', 'ट्रैश', 'भेजे गए'],
  ['Indonesian', 'Email Sampah', 'Sampah', 'Item Terkirim'],
  ['Italian', 'Posta indesiderata', 'Posta eliminata', 'Posta inviata'],
  ['Japanese', '迷惑メール', '削除済みアイテム', '送信済みアイテム'],
  ['Korean', '정크 메일', '지운 편지함', '보낸 편지함'],
  ['Polish', 'Wiadomości-śmieci', 'Elementy usunięte', 'Elementy wysłane'],
  ['Portuguese', 'Lixo Eletrônico', 'Itens Excluídos', 'Itens Enviados'],
  ['Russian', 'Нежелательная почта', 'Удаленные', 'Отправленные'],
  ['Spanish', 'Correo no deseado', 'Elementos eliminados', 'Elementos enviados'],
  ['Swedish', 'Skräppost', 'Borttaget', 'Skickat'],
  ['Thai', 'อีเมลขยะ', 'ถังขยะ', 'ส่งแล้ว'],
  ['Turkish', 'Gereksiz E-posta', 'Silinmiş Öğeler', 'Gönderilmiş Öğeler'],
  ['Ukrainian', 'Небажана пошта', 'Видалені', 'Надіслані'],
  ['Vietnamese', 'Thư rác', 'Thùng rác', 'Đã gửi'],
])('Junk, Trash and Sent are found in %s', (_, ...names) => {
  for (const form of ['NFC', 'NFD'])
    expect(rolesOf(...names.map((name) => name.normalize(form)))).toEqual(['junk', 'trash', 'sent']);
});

test.each(['垃圾箱', 'Basura', 'Suspected spam', 'My Junk', 'Filters/Spam'])(
  '%s is asked about only while no folder is certainly Junk, and is no place to keep mail',
  (path) => {
    expect(rolesOf(path)).toEqual(['ask']);
    expect(rolesOf(path, 'Spam')).toEqual([null, 'junk']);
    expect(meaningsOf(path, 'Spam').get(path).ordinary).toBe(false);
  },
);

test.each(['Not spam', 'Sent to clients', 'Receipts'])('%s is an ordinary folder', (path) =>
  expect(meaningsOf(path).get(path)).toEqual({ role: null, ambiguous: false, ordinary: true }),
);

test('of two Junk folders the same one is taken in any order', () => {
  expect(rolesOf('Junk-E-Mail', 'Spam', 'Junk')).toEqual([null, null, 'junk']);
  expect(rolesOf('Junk', 'Spam')).toEqual(['junk', null]);
});

test.each([
  ['Levélszemét', 'junk', true],
  ['\u200fדואר זבל\u200e', 'junk', true],
  ['İstenmeyen', 'junk', true],
  ['ｺﾞﾐ箱', 'trash', true],
  ['បាន\u200bផ្ញើ', 'sent', true],
  ['Отправленные письма', 'sent', true],
  ['[My_Draft.Messages]', 'drafts', true],
  ['草稿匣', 'drafts', true],
  ['Arquivo morto', 'archive', true],
  ['Pourriel (e-mail)', 'junk', false],
  ['Szemét', 'junk', false],
  ['Sent Drafts', undefined, undefined],
  ['Archiv 2020', undefined, undefined],
  ['My Mail', undefined, undefined],
])('%s means %s, for certain: %s', (name, role, certain) => {
  const meaning = meaningOfName(name);
  expect([meaning?.role, meaning?.certain]).toEqual([role, certain]);
});

test('a listed name comes before one with a filler word', () => {
  expect(rolesOf('Gesendete Objekte', 'Gesendet')).toEqual([null, 'sent']);
});

test('the vocabulary is written in the form in which names are looked up', () => {
  const words = [...ROLE_OF_TRANSLATION.keys(), ...FILLER_WORDS];
  expect(words.filter((word) => !word || word !== word.normalize('NFKC').trim().toLowerCase())).toEqual([]);
});
