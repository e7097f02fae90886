import * as quirk from './quirks.ts';

const MAILSPRING = "the server personalities in Foundry376/Mailspring-Sync's tests";

/**
 * What public logs and reports say of each provider; none of it was seen on a live account. Capabilities that
 * only concern logging in are left to Dovecot. `results` gives the headers above and below the sender's own
 * for an SPF outcome and an envelope sender.
 */
export const PROVIDER_RECORDS = {
  Gmail: {
    host: 'imap.gmail.com',
    capabilities:
      'IMAP4rev1 UNSELECT IDLE NAMESPACE QUOTA ID XLIST CHILDREN X-GM-EXT-1 UIDPLUS COMPRESS=DEFLATE ENABLE MOVE CONDSTORE ESEARCH UTF8=ACCEPT LIST-EXTENDED LIST-STATUS LITERAL- SPECIAL-USE APPENDLIMIT=35651584',
    folders: {
      '[Gmail]/Spam': '\\Junk',
      '[Gmail]/Trash': '\\Trash',
      '[Gmail]/Sent Mail': '\\Sent',
      '[Gmail]/All Mail': '\\All',
      '[Gmail]/Starred': '\\Flagged',
    },
    roles: { junk: '[Gmail]/Spam', trash: '[Gmail]/Trash', sent: '[Gmail]/Sent Mail' },
    /** Shows whatever is in the Inbox too. */
    allMail: '[Gmail]/All Mail',
    results: (spf, from) => ({
      above: `Authentication-Results: mx.google.com;\n spf=${spf} (google.com: domain of ${from}) smtp.mailfrom=${from}\n`,
    }),
    quirks: [quirk.withFetchItem('X-GM-MSGID')],
    sources: {
      capabilities: 'jstedfast/MailKit#28',
      folders: MAILSPRING,
      labels: 'Google, "IMAP Extensions"',
    },
  },

  Outlook: {
    host: 'outlook.office365.com',
    capabilities: 'IMAP4rev1 UIDPLUS MOVE ID UNSELECT CHILDREN IDLE NAMESPACE LITERAL+',
    folders: { 'Junk Email': '\\Junk', 'Deleted Items': '\\Trash', 'Sent Items': '\\Sent', Archive: '' },
    roles: { junk: 'Junk Email', trash: 'Deleted Items', sent: 'Sent Items' },
    results: (spf, from) => ({
      above: `Authentication-Results: spf=${spf} (sender IP is 192.0.2.1)\n smtp.mailfrom=${from.split('@')[1]}; dkim=none\n`,
    }),
    quirks: [quirk.noKeywords],
    sources: {
      'capabilities and folders': `${MAILSPRING}, which rebuilt them from reports`,
      'no keywords': 'smontanaro/spambayes#6',
      'no name in its results': 'go-msgauth#64',
    },
  },

  Yahoo: {
    host: 'imap.mail.yahoo.com',
    capabilities:
      'IMAP4rev1 ID MOVE NAMESPACE XYMHIGHESTMODSEQ UIDPLUS LITERAL+ CHILDREN UNSELECT X-MSG-EXT OBJECTID IDLE ENABLE UIDONLY X-UIDONLY LIST-EXTENDED LIST-STATUS SPECIAL-USE MESSAGELIMIT=1000 PARTIAL APPENDLIMIT=41697280',
    folders: { Bulk: '\\Junk', Trash: '\\Trash', Sent: '\\Sent', Archive: '\\Archive' },
    roles: { junk: 'Bulk', trash: 'Trash', sent: 'Sent' },
    results: (spf, from) => ({
      above: `Authentication-Results: atlas206.free.mail.ne1.yahoo.com;\n dkim=unknown;\n spf=${spf} smtp.mailfrom=${from.split('@')[1]};\n dmarc=unknown\n`,
    }),
    quirks: [
      quirk.withFetchItem('EMAILID'),
      quirk.inboxInMixedCase,
      quirk.wrongCopyUids,
      quirk.cutShort(1000),
    ],
    sources: {
      'capabilities and COPYUID': `${MAILSPRING}, from one recorded account`,
      Bulk: 'imapsync#385',
      Inbox: 'jstedfast/MailKit#358',
      'short answers': 'RFC 9738',
    },
  },

  iCloud: {
    host: 'imap.mail.me.com',
    capabilities:
      'XAPPLEPUSHSERVICE IMAP4 IMAP4rev1 CONDSTORE ENABLE QRESYNC QUOTA NAMESPACE UIDPLUS CHILDREN BINARY UNSELECT SORT ESEARCH ID IDLE LIST-STATUS',
    folders: { Junk: '', 'Deleted Messages': '', 'Sent Messages': '', Archive: '' },
    roles: { junk: 'Junk', trash: 'Deleted Messages', sent: 'Sent Messages' },
    results: (spf, from) => ({
      above: [
        'bimi.icloud.com; bimi=skipped reason="insufficient dmarc"',
        'dmarc.icloud.com; dmarc=none',
        `spf.icloud.com; spf=${spf} (spf.icloud.com: domain of ${from}) smtp.mailfrom=${from}`,
      ]
        .map((value) => `Authentication-Results: ${value}\n`)
        .join(''),
    }),
    quirks: [],
    sources: { 'capabilities, in part': 'nextcloud/mail#3401', folders: MAILSPRING },
  },

  QQ: {
    host: 'imap.qq.com',
    capabilities: 'IMAP4 IMAP4rev1 XLIST MOVE IDLE XAPPLEPUSHSERVICE NAMESPACE CHILDREN ID UIDPLUS',
    folders: { Junk: '', 'Deleted Messages': '', 'Sent Messages': '', '其他文件夹/归档': '' },
    roles: { junk: 'Junk', trash: 'Deleted Messages', sent: 'Sent Messages', archive: '其他文件夹/归档' },
    results: (spf, from) => ({
      above: `Authentication-Results: mx.qq.com; spf=${spf}(192.0.2.1) smtp.mailfrom=<${from}>; dkim=none\n`,
    }),
    quirks: [quirk.xlist, quirk.ascendingUidsOnly],
    sources: {
      capabilities: 'jstedfast/MailKit#1241, and published sessions',
      'Sent Messages': 'mjs/imapclient#607',
      'UID order': 'Wino-Mail#575',
    },
  },

  NetEase: {
    host: 'imap.163.com',
    capabilities: 'IMAP4rev1 XLIST SPECIAL-USE ID LITERAL+ XAPPLEPUSHSERVICE UIDPLUS X-CM-EXT-1',
    folders: { 垃圾邮件: '\\Junk', 已删除: '\\Trash', 已发送: '\\Sent', 草稿箱: '\\Drafts', 病毒邮件: '' },
    roles: { junk: '垃圾邮件', trash: '已删除', sent: '已发送' },
    results(spf, from) {
      const name = `gzmx${from.length}`;
      const header = `Authentication-Results: ${name}; spf=${spf} smtp.mail=${from};`;
      return {
        above: `Received: from sender.example (unknown [192.0.2.1])\n\tby ${name} (Coremail) with SMTP id 1\n`,
        below: `X-CM-TRANSID:1\n${header.slice(0, 70)}\n\t${header.slice(70)} dkim=none\n`,
      };
    },
    quirks: [quirk.idBeforeSelect, quirk.noUidNext],
    sources: {
      capabilities: `${MAILSPRING}, and published sessions`,
      ID: 'pimalaya/himalaya#651',
      UIDNEXT: 'chatmail/core, select_folder.rs',
    },
  },
};
