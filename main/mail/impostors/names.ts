import { remembered } from '../../../shared/remembered.ts';
import { latinised, skeletonOf } from './skeleton.ts';

/** Titles and departments, which an impostor adds to a name and which are nobody's name by themselves. */
const ROLES = new Set(
  `account accounts admin administrator alert alerts billing booking bookings care center centre ceo cfo co com
  confirmation corp customer customers daemon delivery department desk director dr esq help helpdesk hr human inc
  info it llc ltd mail mailer manager mba md mr mrs ms news newsletter no noreply notice notification
  notifications office official online order orders payroll phd postmaster president prof receipt receipts reply
  reservations resources sales security service services shipping subsystem support system team tech technical the
  update updates webmaster`.split(/\s+/),
);
const CHINESE_ROLES =
  /有限公司|人力资源|管理员|总经理|董事长|客服|客户|服务|中心|官方|通知|提醒|团队|安全|系统|邮箱|邮件|财务|人事|行政|经理|总监|主任|老师|教授|先生|女士|信用卡|订单|教务处|办公室|招聘|部$|(?<=..)总$/g;
const ASIDE = /[([（【][^()[\]（）【】]*[)\]）】]/g;
const WORD = /\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu;
const IDEOGRAPHS = /^\p{Script=Han}{2,}$/u;
const ON_BEHALF = /\s(?:via|on behalf of)\s|\(via\s|通过|代发/i;
const BETWEEN_PARTS = /[()[\]（）【】|｜,，:：/@·–—]|\s(?:-|at|from|via)\s/i;
const WRITTEN_ADDRESS = /(?:[\w.+-]{1,64}@)?[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,5}/g;
const MOST_PARTS = 12;

export interface Name {
  /** Names that a reader would take for the same share one of these. */
  keys: string[];
  /** A lone word, such as "Ann", which is somebody's own only as the name of a firm. */
  word: string | null;
}

export function readName(displayName: string): Name {
  const bare = displayName.replace(ASIDE, ' ').trim() || displayName;
  const all = latinised(bare.replace(CHINESE_ROLES, ' ')).match(WORD) ?? [];
  const words = all.filter((word) => !ROLES.has(word)).map(skeletonOf);
  const joined = words.join('');
  const chinese = words.filter((word) => IDEOGRAPHS.test(word));
  const full = words.filter((word) => word.length > 1);
  const isLone = full.length < 2 && chinese.length === 0 && !IDEOGRAPHS.test(joined);
  const keys =
    joined.length < 2 ? [] : [joined, ...chinese, ...(full.length > 1 ? [full.sort().join('')] : [])];
  return { keys: [...new Set(keys)], word: isLone ? joined : null };
}

/** The keys of a name, and of each whole name that stands apart in it, as in "Ann Miller | Harbour". */
export const keysWithin = remembered((displayName): string[] => {
  const parts = BETWEEN_PARTS.test(displayName)
    ? displayName.split(BETWEEN_PARTS, MOST_PARTS).map(readName)
    : [];
  const names = [readName(displayName), ...parts.filter(({ word }) => word === null)];
  return [...new Set(names.flatMap(({ keys }) => keys))];
});

/** Whether the name itself says that a service sends it: "Ann via Lists", or "Ann (Docs)" from that domain. */
export function namesItsCarrier(displayName: string, domainLabel: string): boolean {
  const asides = displayName.match(ASIDE) ?? [];
  return (
    ON_BEHALF.test(displayName) ||
    asides.some((aside) =>
      aside
        .toLowerCase()
        .match(WORD)
        ?.some((word) => word === domainLabel),
    )
  );
}

/** The addresses and domains that are written in a name. */
export const addressesIn = (displayName: string): string[] =>
  displayName.toLowerCase().match(WRITTEN_ADDRESS) ?? [];
