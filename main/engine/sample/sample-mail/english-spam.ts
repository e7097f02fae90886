import { allVariants } from './letter.ts';

export const ENGLISH_SPAM = allVariants([
  {
    from: '{Prize Centre|Lucky Draw Team|Winners Office|Rewards Desk} <claims@{prize-centre|lucky-draw|winners-office|rewards-desk}.example>',
    subject:
      '{CONGRATULATIONS! You have won $850,000|Final notice: claim your cash prize|You are our lucky winner!!!|Your $1,000 gift card is waiting}',
    text: 'Dear winner,\n{Your email address has won our international lottery.|Your unclaimed cash prize expires in 24 hours.|You have been selected from millions of entries.|You have been chosen for an exclusive free reward.} Claim your prize now! Send your full name, bank details and a small processing fee.\nAct now, this limited offer expires today!',
    authentication: 'none',
  },
  {
    from: '{Barrister J. Cole|Mrs. Vera Stone|Dr. A. Marsh} <office@{cole-chambers|private-funds|marsh-trust}.example>',
    subject:
      '{URGENT BUSINESS PROPOSAL|Confidential: unclaimed inheritance|Your compensation fund is approved}',
    text: 'Dear beneficiary,\n{I seek your urgent assistance to transfer twelve million dollars.|My late client left nine million dollars and no next of kin.|Your compensation of four million dollars has been approved.} This transaction is 100% risk free and strictly confidential. Send your full name and bank details immediately to claim the funds.',
    authentication: 'none',
  },
  {
    from: '{Crypto Insider|Wealth Signals|Profit Club|Coin Alerts} <vip@{crypto-insider|wealth-signals|profit-club|coin-alerts}.example>',
    subject:
      '{Turn $250 into $9,000 in one week|This secret trading robot never loses|Earn $3,000 a day from home|Last chance: 500% guaranteed returns}',
    text: '{Ordinary people are getting rich with one simple trick.|Our secret robot makes money while you sleep.|Quit your job and earn unlimited income.|Millionaires are buying this coin right now.}\nGuaranteed profit, no risk, no experience needed. Deposit today and claim your free bonus. Limited places, act now!',
    design: { colour: '#b45309', button: 'START EARNING NOW' },
    authentication: 'none',
  },
  {
    from: '{Mail Administrator|Security Team|Account Services|Help Desk} <alert@{mailbox-verify|secure-notice|account-check|webmail-upgrade}.example>',
    subject:
      '{Your mailbox will be suspended today|Unusual sign-in: verify immediately|Your password expires in 24 hours|Storage full: 14 messages blocked}',
    text: 'Dear user,\n{Your mailbox has exceeded its limit.|We detected suspicious activity on your account.|Your password is about to expire.|Incoming messages have been blocked.} Click below to verify your password immediately, or your account will be permanently suspended within 24 hours.',
    design: { colour: '#b91c1c', button: 'VERIFY NOW' },
    authentication: 'fail',
  },
  {
    from: '{Discount Pharmacy|Slim Fast Labs|Health Miracle} <sales@{cheap-meds|slim-labs|health-miracle}.example>',
    subject: '{80% off all pills, no prescription|Lose 20 pounds in 10 days|Doctors hate this miracle cure}',
    text: '{Cheap pills with discreet worldwide shipping.|Melt fat overnight with no diet and no exercise.|One miracle capsule reverses ageing.}\nLowest price guaranteed! Order now and get a free bonus bottle. Limited offer, click now before stock runs out!',
    design: { colour: '#7e22ce', button: 'ORDER NOW' },
  },
  {
    from: '{Fast Cash Loans|Credit Express|Debt Relief Now} <offers@{fastcash|credit-express|debt-relief}.example>',
    subject: '{You are pre-approved for $25,000|Instant cash, no credit check|Erase your debt today}',
    text: 'Dear customer,\n{Congratulations, you are pre-approved!|Bad credit is no problem!|Wipe out your debt for free!} Get instant cash with guaranteed approval and no credit check. Click now to claim your money. This exclusive offer expires at midnight!',
    design: { colour: '#047857', button: 'GET MY CASH' },
    authentication: 'none',
  },
  {
    from: '{Luxury Outlet|Designer Deals|Watch World} <deals@{luxury-outlet|designer-deals|watch-world}.example>',
    subject:
      '{Replica watches 90% OFF|Designer bags from $29, today only|Clearance! Luxury brands, lowest prices}',
    text: '{Top quality replica watches at unbeatable prices!|Designer bags and sunglasses direct from the factory!|Everything must go in our massive clearance!}\nBuy now and get free shipping and a free gift. Limited stock, lowest price guaranteed. Click now!',
    design: { colour: '#be185d', button: 'SHOP NOW' },
  },
  {
    from: '{Rank Booster|Lead Machine|Web Growth} <sales@{rank-booster|lead-machine|web-growth}.example>',
    subject:
      '{Your website on page one, guaranteed|10 million business emails for $99|Get 50,000 followers overnight}',
    text: 'Dear business owner,\n{Your website is losing customers every day.|Buy our verified marketing database.|Boost your traffic and followers instantly.} We guarantee unlimited leads and profit at the lowest price. Reply now to claim a free quote. Limited offer!',
    authentication: 'none',
  },
  {
    from: '{Royal Spin Casino|Jackpot Palace|Lucky Slots} <bonus@{royal-spin|jackpot-palace|lucky-slots}.example>',
    subject:
      '{200 FREE SPINS waiting for you|Your $500 casino bonus expires tonight|Jackpot alert: play free, win cash}',
    text: 'Congratulations, VIP player!\n{Your free spins are ready.|Your exclusive bonus is about to expire.|The jackpot has reached two million dollars.} No deposit needed. Click now to claim your bonus and win real cash with instant payout!',
    design: { colour: '#6d28d9', button: 'CLAIM BONUS' },
    authentication: 'none',
  },
]);
