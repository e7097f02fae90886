export const engine = {
  unexpected: '{{detail}}',
  'unexpected/parser-closed': 'The mail parser is closed.',
  'worker-crashed/parser': 'The mail parser stopped. {{detail}}',
  'worker-crashed/learner': 'The learner stopped.',
  'worker-crashed/segmenter': 'The Chinese dictionary stopped, so the reasons cannot be given.',
  'worker-crashed/damaged-model': 'The saved model is damaged. It will be learnt again from the examples.',
  'bad-input/unknown-request': 'There is no such request.',
  'bad-input/request': '{{detail}}',
  'bad-input/in-sample': 'Leave the sample mailboxes first.',
  'bad-input/dry-run': 'An earlier move is half done, and a dry run cannot finish it. Run a sync first.',
  'bad-input/sender':
    '"{{typed}}" is neither an address nor a domain, such as ann@example.org or example.org.',
  'bad-input/own-domain': '"{{typed}}" is a whole domain. Only an address can be one of your own.',
  'not-found/lesson': 'There is no lesson {{id}}.',
  'bad-input/not-for-filing': 'Mail cannot be filed in "{{path}}". Choose an ordinary folder.',
  'not-found/subscription': 'There is no bulk mail from {{sender}}.',
  'bad-input/not-stopped': '{{sender}} has not been stopped, or offers nothing to open.',
  'not-found/sender-rule': 'There is no such sender rule.',
  'not-found/entry':
    'Entry {{id}} cannot be undone: it is not in the log, is undone already, or its message is gone.',
  'not-found/message': 'There is no message {{id}}.',
  'not-found/message-gone': 'Message {{id}} is no longer on its server.',
  'unsubscribe-failed/not-offered': 'This message offers no safe one-click unsubscribe.',
  'unsubscribe-failed/private-network':
    'The unsubscribe address leads to a private network, so it was not contacted.',
  'unsubscribe-failed/unreachable': 'Cannot reach {{host}}.',
  'unsubscribe-failed/refused': '{{host}} did not accept the request (HTTP {{status}}).',
} as const;
