export const away = {
  flood: {
    noticed:
      '{{count, number}} sign-up confirmations have come at once. Such a flood is often sent to hide a real alert.',
    companions: 'This came with it, from senders you know:',
    companionsLabel: 'Mail from known senders',
    noCompanions:
      'Nothing has come with it from senders you know. Check your bank and shop accounts all the same.',
    setAside: 'Move {{count, number}} to {{folder}}',
    keep: 'Leave them',
    title: 'A flood of sign-ups for {{address}}',
    try: 'Send a flood',
  },
  away: {
    unsureFolder: 'Put unsure mail in a folder',
    unsureFolderHint:
      'Decide from any device: move it from “{{folder}}” to the Inbox or to Junk, and Mailsift learns.',
    wanted_one: 'Good mail has gone to Junk',
    wanted_other: '{{count, number}} good messages have gone to Junk',
    wantedFrom: 'From {{senders}}, to {{address}}',
  },
};
