// What mail programs call their folders, in lower case and NFKC. The names and words were collected by
// imapflow 2.10.2 (MIT licence, copyright 2020-2024 Postal Systems OÜ).
import type { FolderRole } from '../../shared/accounts.ts';

const NAMES_BY_WRITING: Record<string, Partial<Record<FolderRole, string[]>>> = {
  Chinese: {
    junk: ['垃圾|垃圾信件|垃圾邮件|垃圾郵件|垃圾電郵'],
    trash: ['回收站|垃圾桶|已删除邮件|已刪除項目|废件箱'],
    sent: ['寄件備份|已发信息|已发送|已发送消息|已发送邮件'],
    drafts: ['草稿|草稿匣|草稿箱'],
    archive: ['備存|存档|存檔|封存|归档'],
  },
  Japanese: {
    junk: ['迷惑メール'],
    trash: ['ごみ箱|ゴミ箱|削除済みアイテム'],
    sent: ['送信済み|送信済みアイテム|送信済みトレイ|送信済みメール'],
    drafts: ['下書き'],
    archive: ['アーカイブ'],
  },
  Korean: {
    junk: ['스팸|스팸 편지함|정크|정크 메일'],
    trash: ['지운 편지함|휴지통'],
    sent: ['발신 메시지|보낸 편지함|보냄'],
    drafts: ['임시 보관함|초안'],
    archive: ['보관 편지함|보관함|저장 편지함'],
  },
  Latin: {
    junk: [
      'aspam|basura|brukalas|bulk mail|cajk|correo basura|correo lixo|correo no deseado|correu brossa',
      'corréu puxarra|courrier indésirable|dramhaíl|dramhphost|gemors|gemorspos|gereksiz|indesiderata',
      'indesirate|indésirables|istenmeyen|istenmeyen e-posta|i̇stenmeyen|junk|junk e-mail|junk email',
      'junk mail|junk-e-mail|kéretlen|lastez|levélszemét|lixo electrónico|lixo eletrónico',
      'lixo eletrônico|mel remeh|mesaje nedorite|møsn|mēstule|mēstules|nepoželjne|nesolicitate',
      'net-winske|nevyžiadaná pošta|nevyžádaná|nevyžádaná pošta|nevēlams|nezaželeno|neželena pošta',
      'neželena sporočila|neželjena pošta|niechciane|no deseado|nungiavischà|ongewenst|ongewenste e-mail',
      'posta indesiderata|posta indesirate|pourriel|pourriels|puxarra|roskaa|roskaposti|roskapostit',
      "ruslpóstur|rämps|rämpspost|sbam|seq'|skräp|skräppost|sothach|spam|spamowanie|spamujo|stroboù",
      'szemét|søppelpost|thư rác|truilleis|të pavlera|të pavlerë|uønsket|uønsket e-mail|uønsket e-post',
      'uønsket post|uønskt|wiadomości-śmieci|zabor-posta|zaborra|önemsiz|čapor|šiukšlės|šlamštas',
    ],
    trash: [
      'an sgudal|articole șterse|atkritne|bin|borttaget|borttagna objekt|bosca bruscair|bruscar|cestino',
      'chanaster da palpiri|chiqitdon|corbe a papiro|corbeille|coș de gunoi|curbella|deleted',
      'deleted items|deleted messages|dzēstie vienumi|elementi eliminati|elementos borrados',
      'elementos eliminados|elements suprimits|eliminata|gelöscht|gelöschte elemente|gelöschte objekte',
      'gunoi|hedhurina|item dipadam|itens apagados|itens eliminados|itens excluídos|ištrinti|iḍuman',
      'jiskefet|jêbirdank|kanta|kest|kosz|koš|kuka|kustutatud|kustutatud üksused|kôš|lixeira|lixo|lomtár',
      'molwuj|mục đã xóa|obrisane stavke|odpadkový kôš|odstraněná pošta|odstraněné položky|papeleira',
      'papelera|paperera|papierkorb|papirkorg|papirkurv|papjernik|papperskorg|papperskorgen|papīrgrozs',
      'papīrkurvis|pesan terhapus|pod-lastez|poistetut|poubelle|praht|prullenbak|prügikast|reciclagem',
      'roskakori|rubujo|rusl|savat|sbwriel|sgudal|silinmiş öğeler|skrell|sletta|slettede beskeder',
      'slettede elementer|slettet|smeti|smeće|snippermandjie|surat terhapus|səbət|thùng rác|tong sampah',
      'trash|törölt|törölt elemek|usunięte|usunięte wiadomości|verwijderde items|vymazané správy',
      'zakarrontzia|çöp|çöp kutusu|éléments supprimés|šiukšliadėžė|šiukšlinė|šiukšlių dėžė|șterse',
    ],
    sent: [
      'aika|air a chur|am post cuirte|anfonwyd|bidalia|bidaliak|bidalita|bidalitakoak|currieru mandatu',
      'danfonwyd|dihantar|e rometsweng|e tindami|elementos enviados|elküldött|elküldött elemek',
      'elküldött üzenetek|elküldöttek|enviadas|enviados|enviat|enviats|envoyés|ethunyelweyo|expediate',
      'ezipuru|ferstjoerd|gesendet|gesendete|gesendete elemente|gestuur|gönderilmiş|gönderilmiş öğeler',
      'göndərilənlər|hantar|iberilen|inviata|inviate|inviati|išsiųsti|išsiųsti laiškai|išsiųstieji',
      'jo`natilgan xatlar|jo‘natilgan|kaset|kuthunyelwe|küldöttek|lasa|lähetetyt|mesaje trimise',
      'messages envoyés|naipadala|nalefa|napadala|nosūtīts|nosūtītās|nosūtītās ziņas|odeslaná pošta',
      'odeslané|odoslaná|odoslaná pošta|odoslané|padala|poslana pošta|poslane|poslano|poslané|poslato',
      'posta inviata|pósłane|pósłany|saadetud|saadetud kirjad|saadetud üksused|senditujo|sendt',
      'sendt post|sendte|sendte beskeder|sent|sent items|sent messages|seolta|siūsti|skickat',
      'sända poster|sänt|sūtīt|terkirim|thư đã gửi|ti fi ranṣẹ|titaq|tramess|trimis|trimise|ttwaznen',
      'të dërguar|të dërguara|unviaos|unvios fechos|verschéckt|verzonden|verzonden berichten',
      'vilivyotumwa|wysłane|éléments envoyés|đã gửi|şandî',
    ],
    drafts: [
      'arewway|ba brouillon|borrador|borradores|bozze|brouilhedoù|brouillonen|brouillons|bruttacopie',
      'bản thảo|ciorne|concepten|draf|drafftiau|draft|drafts|dreachdan|dréachtaí|drög|entwürfe',
      'esborranys|esbossos|garalamalar|ihe edeturu|iidrafti|izinhlaka|juodraščiai|jusamaj|kladd|kladdar',
      'kladder|koncepty|konsep|konsepte|konsepten|kopie robocze|layihələr|luonnokset|malnetujo',
      'melnraksti|meralo|mesaje nefinalizate|mesazhe të padërguara|mga draft|mustandid|nacerjenja|nacrti',
      'naćiski|nedovršene|nedovršeno|onvoltooid|osnutki|piszkozatok|qaralamalar|qoralama xatlar',
      'qoralamalar|rascunhos|rasimu|reşnivîs|rozepsané|sbozs|skica|skice|skitsur|szkice|taslak|taslaklar',
      'thư nháp|tsararrun saƙonni|utkast|uzmetumi|vakiraoka|versiones provisori|vázlatok|wersje robocze',
      'zirriborroak|àwọn àkọpamọ́',
    ],
    archive: [
      'an chartlann|archief|archieven|archif|archifau|archiv|archivados|archivar|archive|archives',
      'archivi|archivio|archivo|archivos|archivovať|archivs|archivu|archiválás|archiwum|archiwy|archyvas',
      'archyvuoti|archív|archívum|archívy|argief|argiven|argyf|arhiiv|arhiv|arhiva|arhive|arhivi|arhivă',
      'arhīvi|arhīvs|arkib|arkisto|arkiv|arkiva|arkiver|arkivo|arkivoje|arquivamento|arquivo',
      'arquivo morto|arquivos|arsip|artxibatu|artxiboa|artxiboak|arxiu|arxiv|arxivlar|arşiv|arşivler',
      'aḥraz|cartlanna|diell|dielloù|erşîv|geymsla|goym í skjalasavni|iɣbaren|lưu trữ|skjalageymsla',
      "taq yakb'äl|tasg-lannan",
    ],
  },
  Cyrillic: {
    junk: [
      'небажана пошта|нежелана поща|нежелательная почта|непажаданая пошта|непожељна пошта|непожељне',
      'непожељно|непосакувана пошта|спам|қалаусыз пошта',
    ],
    trash: [
      'видалені|выдаленыя|жойылғандар|избришани|изтрити|канта|корзина|корпа|кошик|кошче|обрисане ставке',
      'себет|сметніца|смеће|смітник|удаленные|удалённые|хогийн сав|қоқыс шелегі',
    ],
    sent: [
      'адпраўлена|жиберилген|жіберілген|жіберілген хаттар|жіберілгендер|изпратени|изпратени писма',
      'илгээсэн|ирсол шуд|испратени|испратено|надіслані|отправленные|пасланыя|послате|послато|пратени',
      'юборилган',
    ],
    drafts: [
      'драфтови|жоба жазбалар|жобалар|нацрти|недовршене|недовршено|непратени|нооргууд|ноорог|сиёҳнавис',
      'скици|хомаки хатлар|чарнавікі|чернетки|чернови|черновики|черновиктер|шимай қағаз',
    ],
    archive: ['архив|архива|архиве|архиви|архивирай|архивтер|архивы|архів|архіви|архівы|архіў|мұрағат'],
  },
  Greek: {
    junk: ['ανεπιθύμητα|ανεπιθύμητη αλληλογραφία'],
    trash: ['απορρίμματα|διαγραμμένα|κάδος απορριμάτων|κάδος απορριμμάτων'],
    sent: ['απεσταλμένα|σταλθέντα'],
    drafts: ['προσχέδια|πρόχειρα'],
    archive: ['αρχειοθέτηση|αρχειοθήκη'],
  },
  Armenian: {
    junk: ['անպիտան|թափոն|սպամ'],
    trash: ['աղբարկղ'],
    sent: ['ուղարկուած|ուղարկված'],
    drafts: ['սեւագրեր'],
    archive: ['արխիվ|արխիւներ'],
  },
  Georgian: {
    junk: ['სპამი|ჯართი'],
    trash: ['ნაგავი|ურნა|წაშლილი'],
    sent: ['გაგზავნილი'],
    drafts: ['დროებითი|მონახაზები|წინასწარი'],
    archive: ['არქივები|არქივი'],
  },
  Hebrew: {
    junk: ['דואר זבל|זבל'],
    trash: ['אשפה|פריטים שנמחקו'],
    sent: ['נשלח|נשלחו|פריטים שנשלחו'],
    drafts: ['טיוטות'],
    archive: ['ארכיון'],
  },
  Arabic: {
    junk: [
      'الرسائل العشوائية|الرسائل غير المرغوب فيها|بنجل|بیکاره|بێکه\u200cڵک|جنک|جنک میل|سُخام|غير المرغوب',
      'هرزنامه',
    ],
    trash: [
      'اشغال دانی|العناصر المحذوفة|المهملات|ردی کی ٹوکری|زباله\u200cدان|زبڵدان|موارد حذف شده|مُهملات',
      'کثافت دانۍ',
    ],
    sent: [
      'ئەۋەتىلگەن|ارسال شده|ارسالی|البريد المرسل|المرسل|المرسلة|المُرسَل|بھیجا ہوا میل|بھیجے گئے|سوزمژہ',
      'لېږل شوي ليکونه|لېګل شوی|موارد ارسال شده|مُرسَل|نێردراو',
    ],
    drafts: [
      'المسودات|بارليک|قوليازمىلار|مسودات|مسوّدات|موسودې|نامه های ناتکمیل|پیش نویسها',
      'پیش\u200cنویس\u200cها|ڈرافٹ|ڈرافٹ/|ڕه\u200cشنووسەکان',
    ],
    archive: ['أرشفة|أرشيف|ئارخىپ|ئەرشیف|ارشیو|الأرشيف|بایگانی'],
  },
  Ethiopic: {
    junk: ['እንዳቅንጠመንጢ'],
    trash: ['እንዳጉሓፍ'],
    sent: ['ዝተለኣኸ|የተላኩ'],
    drafts: ['ረቂቆች|ወጡን ጽሑፍ'],
  },
  Devanagari: {
    junk: ['नको असलेले कचरा संदेश|स्पाम|स्पैम'],
    trash: ['कचरा|कचरा पेटी|रद्दी|रद्दी टोकरी'],
    sent: ['पठईएका मेलहरु|पाठवलेले|पाठविले|पाठविलेले|प्रेषित|भेजा गया|भेजे गए'],
    drafts: ['ड्राफ़ट|ड्राफ़्ट|ड्राफ्ट|ड्राफ्टहरू|प्रारूप|मसुदा'],
    archive: ['जतन केलेला|संग्रह'],
  },
  Bengali: {
    junk: ['আজেবাজে মেইল'],
    trash: ['ঝুড়ি|ডাস্টবিন'],
    sent: ['পাঠানো হয়েছে|প্রেরিত|প্রেরিত(পাঠানো মেইল)|প্ৰেৰিত'],
    drafts: ['খসড়া|ড্ৰাফ্ট'],
  },
  Gurmukhi: { sent: ['ਭੇਜੇ'], drafts: ['ਡ੍ਰਾਫਟ'] },
  Gujarati: {
    trash: ['કચરો'],
    sent: ['મોકલેલા|મોકલેલ્યા'],
    drafts: ['ડ્રાફ્ટ|ડ્રાફ્ટસ'],
  },
  Oriya: { sent: ['ପଠାଗଲା'], drafts: ['ଡ୍ରାଫ୍ଟ'] },
  Tamil: {
    junk: ['எரிதம்'],
    trash: ['குப்பை'],
    sent: ['அனுப்பிய அஞ்சல்|அனுப்பியவை'],
    drafts: ['வரைவுகள்'],
  },
  Telugu: { sent: ['పంపించబడింది'], drafts: ['చిత్తు ప్రతులు'] },
  Kannada: { sent: ['ಕಳುಹಿಸಲಾದ'], drafts: ['ಕರಡುಗಳು'] },
  Malayalam: {
    junk: ['ആവശ്യമില്ലാത്തവ'],
    trash: ['ചവറ്റുകുട്ട'],
    sent: ['അയച്ചവ|അയച്ചു'],
    drafts: ['കരടുകള്\u200d|ഡ്രാഫ്റ്റുകൾ|പൂര്\u200dത്തിയാകാത്തവ'],
    archive: ['ശേഖരം'],
  },
  Sinhala: {
    junk: ['සුන්බුන්'],
    trash: ['ඉවතලන බඳුන'],
    sent: ['යැවු පණිවුඩ|යැවූ'],
    drafts: ['කටු සටහන්|කෙටුම් පත්'],
    archive: ['සංරක්\u200dෂණය'],
  },
  Thai: {
    junk: ['กล่องจดหมายขยะ|ขยะ|สแปม|อีเมลขยะ'],
    trash: ['ถังขยะ|รายการที่ลบ'],
    sent: ['ที่ส่งแล้ว|ส่ง|ส่งแล้ว'],
    drafts: ['กล่องจดหมายร่าง|ฉบับร่าง|ร่าง'],
    archive: ['การเก็บถาวร|ที่เก็บถาวร'],
  },
  Khmer: {
    junk: ['សំបុត្រមិនល្អ|ឥត\u200bបាន\u200bការ'],
    trash: ['ធុងសំរាម'],
    sent: ['បាន\u200bផ្ញើ|សំបុត្រដែលបានបញ្ជូន'],
    drafts: ['សារព្រាង|សេចក្ដី\u200bព្រាង\u200b|សំបុត្រពង្រៀង'],
    archive: ['ប័ណ្ណសារ|ប័ណ្ណសារ\u200b'],
  },
  Myanmar: { drafts: ['လိက်အပြောံ'] },
};

export const ROLE_OF_TRANSLATION = new Map(
  Object.values(NAMES_BY_WRITING)
    .flatMap((roles) => Object.entries(roles) as [FolderRole, string[]][])
    .flatMap(([role, lines]) =>
      lines.flatMap((line) => line.split('|')).map((name) => [name, role] as const),
    ),
);

/** Words that add nothing to a folder's name. The lone e is what a split leaves of e-mail. */
export const FILLER_WORDS = new Set(
  [
    'berichten|beskeder|correo|courrier|e|elemente|elementen|elementer|elementi|elementos|éléments',
    'elementy|email|emails|folder|item|items|itens|kirjad|mail|mails|meldinger|mensagens|mensajes',
    'mesajlar|message|messages|messaggi|my|nachrichten|objekt|objekte|objekten|objekter|öğeler|poczta',
    'položky|post|posta|pošta|poster|správy|viestit|wiadomości|μηνύματα|στοιχεία|письма|письмо|пошта',
    'сообщения|элементы',
  ].flatMap((line) => line.split('|')),
);
