export const files = {
  'bad-file/unreadable': 'Cannot read {{path}}. {{why}}',
  'bad-file/unwritable': 'Cannot write {{path}}. {{why}}',
  'bad-file/missing': 'There is no such file or folder.',
  'bad-file/folder': 'It is a folder, not a file.',
  'bad-file/forbidden': 'Permission was denied.',
  'bad-file/system': '{{detail}}',
  'bad-file/data-folder': 'Cannot use {{path}} as the data folder: {{why}}',
  'bad-file/not-a-file': '{{path}} is not a file or a folder. Save the mail to a file first.',
  'bad-file/damaged': 'It is damaged, cut short or locked with a password.',
  'bad-file/archive': 'It is an archive that Mailsift cannot open. Unpack it first.',
  'bad-file/outlook': "It is in Outlook's own format (.msg or .pst). Save the mail as .eml or mbox first.",
  'bad-input/both-labels': '{{path}} cannot be both spam and good mail.',
  'bad-file/newer-export':
    '{{path}} was exported by a newer Mailsift (format {{version}}). Nothing was changed: update Mailsift.',
  'bad-file/huge-export': '{{path}} is past the limits of an export: 1 GB unpacked, and 64 MB a line.',
  'bad-file/not-an-export': '{{path}} is damaged, or is not a Mailsift export. Nothing was changed.',
  'bad-input/export-over-database': 'That is the database itself. Choose another name.',
  'disk-full': 'The disk is full, so nothing can be saved. No mail was lost: free some space and try again.',
  'disk-full/model': 'The disk is full, so the model could not be saved.',
  'damaged-database':
    'The database is damaged. Your mail is safe on its server. Restore mailsift.db in the data folder from a backup, or move it away to start again.',
  'newer-database':
    'This data folder was written by a newer Mailsift (format {{version}}; this one reads up to {{newest}}). Nothing was changed: update Mailsift.',
} as const;
