import { seededRandom } from '../../classifier/random.ts';
import type { Language } from './genre.ts';

/** Seeded choices. */
export function diceOf(seed: number) {
  const random = seededRandom(seed);
  const below = (limit: number): number => Math.floor(random() * limit);
  return {
    random,
    below,
    pick: <Item>(items: readonly Item[]): Item => items[below(items.length)],
    token: (): string => (36 ** 7 + below(35 * 36 ** 7)).toString(36),
  };
}

export type Dice = ReturnType<typeof diceOf>;

const listOf = (text: string): string[] => text.split(/,\s*/);

export const WORDS = {
  en: {
    given: listOf(`Amara, Ben, Carla, Dev, Elin, Farid, Grace, Hugo, Imani, Jonas, Keiko, Liam, Marta, Noor,
      Oscar, Petra, Rafael, Sana, Theo, Uma, Viktor, Wren, Yusuf, Zoe`),
    family:
      listOf(`Abbott, Baptiste, Castell, Dunmore, Eze, Falk, Garrido, Holm, Iyer, Jarvis, Kowal, Lindqvist,
      Mbeki, Novak, Oyelaran, Pruitt, Quill, Rahman, Sato, Thorne, Ulloa, Vance, Whitlock, Yilmaz`),
    firmStart: listOf(`Alder, Bright, Cedar, Delta, Ember, Fable, Granite, Harbour, Indigo, Juniper, Kestrel,
      Lumen, Maple, North, Orbit, Pebble, Quartz, River, Summit, Thistle, Umber, Vale, Willow, Zenith`),
    firmEnd: listOf('works, field, line, point, stone, gate, wave, craft, bridge, path, house, loop, yard'),
    day: listOf('Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, 3 March, 18 June, 9 October'),
    city: listOf('Leeds, Denver, Lisbon, Toronto, Dublin, Austin, Perth, Glasgow, Berlin, Singapore'),
    thing: listOf('desk lamp, air fryer, USB-C charger, rain jacket, cordless drill, kettle, headphones'),
    currency: ['$#', '£#', '€#'],
    freeHosts: ['gmail.com', 'outlook.com', 'yahoo.com', 'icloud.com'],
  },
  zh: {
    given: listOf('晓雯, 志远, 思琪, 建华, 雨桐, 浩然, 丽娟, 子墨, 海燕, 俊杰, 若楠, 文博'),
    family: listOf('王, 李, 张, 刘, 陈, 杨, 赵, 黄, 周, 吴, 徐, 孙'),
    firmStart: listOf('青禾, 远帆, 星澜, 云杉, 恒岳, 知秋, 蓝汀, 锦程, 沐川, 启辰, 松果, 白鹭'),
    firmEnd: listOf('科技, 商贸, 网络, 服务, 在线, 信息, 集团'),
    day: listOf('周一, 周二, 周三, 周四, 周五, 3月8日, 6月20日, 11月5日'),
    city: listOf('北京, 上海, 深圳, 成都, 杭州, 武汉, 西安, 南京'),
    thing: listOf('保温杯, 蓝牙耳机, 台灯, 电饭煲, 运动鞋, 儿童绘本'),
    currency: ['#元', '¥#'],
    freeHosts: ['qq.com', '163.com', '126.com'],
  },
} satisfies Record<Language, Record<string, string[]>>;

const INNERMOST = /\{([^{}]*)\}/g;

/** Makes a text's choices and fills its blanks. A blank has one value throughout. */
export function fill(
  text: string,
  language: Language,
  names: { you: string; name: string; firm: string },
  { pick, below, token }: Dice,
): string {
  const { given, day, city, thing, currency } = WORDS[language];
  const blanks: Record<string, string> = {
    ...names,
    who: pick(given),
    day: pick(day),
    city: pick(city),
    thing: pick(thing),
    sum: pick(currency).replace('#', (12 + below(90_000) / 100).toFixed(2)),
    n: String(3 + below(27)),
    ref: token().toUpperCase(),
  };
  let filled = text;
  while (filled.includes('{')) {
    filled = filled.replace(INNERMOST, (_, inside: string) => blanks[inside] ?? pick(inside.split('|')));
  }
  return filled;
}
