export const grounds = {
  warning: {
    tag: 'Impostor?',
    'borrowed-name': 'Unfamiliar address: you know the name “{{name}}” from {{usual}}.',
    'look-alike-domain': 'Look-alike address: {{domain}} is not {{imitates}}.',
    'failed-authentication':
      'Failed authentication: your mail server could not confirm that this came from {{address}}.',
    'disguised-link': 'Disguised link: it shows {{shown}} and leads to {{target}}.',
  },
  ground: {
    firstContact: 'First message from this sender.',
    writtenTo_one: 'You have written to them once.',
    writtenTo_other: 'You have written to them {{count, number}} times.',
    junked_one: 'One of the {{received, number}} messages from this sender was spam.',
    junked_other: '{{count, number}} of the {{received, number}} messages from this sender were spam.',
    read: 'You have read {{read, number}} of the {{received, number}} messages from this sender.',
    unread: 'You have read none of the {{received, number}} messages from this sender.',
    likeMarked_one: 'Like a message that you marked as spam.',
    likeMarked_other: 'Like {{count, number}} messages that you marked as spam.',
    likeSpam_one: 'Like a spam message that you have had.',
    likeSpam_other: 'Like {{count, number}} spam messages that you have had.',
    sentLikeSpam: 'It was sent and laid out the way your spam is.',
    sentLikeGood: 'It was sent and laid out the way your good mail is.',
    fromOthers: 'What your other accounts have learnt changed the verdict.',
    more: 'And {{count, number}} more.',
  },
} as const;
