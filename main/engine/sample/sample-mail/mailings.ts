import { allVariants, type Letter } from './letter.ts';

const mailing = (letter: Letter) => allVariants([{ ...letter, isList: true }]);

/** Shops and writers that the reader once agreed to hear from. The first also sends receipts. */
export const ENGLISH_MAILINGS = [
  mailing({
    from: 'Paper Lantern Books <orders@paperlantern.example>',
    subject:
      '{Our booksellers’ picks for the month|Three for two on paperbacks|An evening with local poets|Cookery books for cold nights|Signed copies are in|Stories to read aloud|Maps and journeys|The winter reading list|New in translation}',
    text: 'Hello {you},\n{Everyone in the shop has chosen one book.|The front table is full again.|Four poets read upstairs on Thursday.} Come and browse, or see the list on our shelves page.',
    design: { colour: '#9a3412', button: 'Browse the shelves' },
  }),
  mailing({
    from: 'Moss and Fern <studio@mossandfern.example>',
    subject:
      '{Linen for warmer days|Knitwear, made to last|The colours of the season|Behind the seams|Coats for the coast|How to mend a cuff|A shirt for every day}',
    text: 'Hello {you},\n{Our new collection was woven in one small mill.|We visited the people who knit our jumpers.} See the lookbook, and find your size in the studio.',
    design: { colour: '#4d7c0f', button: 'See the lookbook' },
  }),
  mailing({
    from: 'Lumen Cinema <programme@lumencinema.example>',
    subject:
      '{On screen this week|A season of silent films|Saturday morning cartoons|Directors in conversation}',
    text: 'Hello {you},\n{A heist, a western and two documentaries open on Friday.|A pianist accompanies each showing.} The whole programme is in the foyer.',
    design: { colour: '#4338ca', button: 'See the programme' },
  }),
];

export const CHINESE_MAILINGS = [
  mailing({
    from: '纸鸢书店 <orders@zhiyuan.example>',
    subject:
      '{本月店员荐书|秋天的书单|周末诗歌朗读会|适合全家一起读的书|新到的旅行随笔|签名本到店了|年度好书回顾}',
    text: '{you}，你好：\n{每位店员都挑了一本自己喜欢的书。|我们整理了一份适合这个季节的书单。}欢迎周末来店里坐坐，翻一翻。',
    design: { colour: '#9a3412', button: '看看书单' },
  }),
  mailing({
    from: '山野周刊 <weekly@shanye.example>',
    subject: '{坐地铁就能到的五条步道|雨天徒步穿什么|一位护林员的一天|读者镜头里的秋山}',
    text: '{you}，你好：\n{本期我们走了几条城市周边的小路。|本期请来一位老朋友聊聊山里的生活。}文末有可以打印的路线图。',
    design: { colour: '#166534', button: '阅读本期' },
  }),
];

export const DISCUSSION = allVariants([
  {
    from: '{Ravi Shah <ravi@shah|June Park <june@park|Ravi Shah <ravi@shah}.example>',
    subject: '{[cyclists] Route for Sunday|Re: [cyclists] Route for Sunday|[cyclists] Spare inner tubes}',
    text: 'Hi all,\n{Shall we take the canal path or the hill road?|The canal is muddy this week, so I vote for the hill.|I have three that do not fit my bike. Let me know if you can use them.}',
    discussedAt: 'talk@cyclists.example',
  },
]);
