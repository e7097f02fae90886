import { allVariants } from './letter.ts';

export const ENGLISH_GOOD = allVariants([
  {
    from: 'Maya Okafor <maya@okafor.example>',
    subject: '{Dinner on Saturday?|Re: the lentil recipe|Photos from the coast walk}',
    text: 'Hi {you},\n{Are you free on Saturday? We were thinking of trying the new place by the canal, around seven. Tom can book a table if you let me know by Thursday.|The trick is to add the lemon at the very end. I made it again last night and thought of you. Let me know how yours turns out.|I finally sorted the photos from our walk. The one of you and the gull is my favourite. Shall we do the next stretch when the weather is better?}\nSee you soon,\nMaya',
  },
  {
    from: 'Daniel Reyes <daniel@fernwood.example>',
    subject:
      '{Notes from this morning’s planning meeting|Draft agenda for Thursday|Re: budget for the library project}',
    text: 'Hi {you},\n{Thanks for joining this morning. We agreed to move the review to next week, and Priya will update the schedule. Could you check my notes before I send them to the team?|Here is a draft agenda for Thursday: the site survey, the revised drawings, and who speaks to the client. Let me know if I missed anything.|I went through the figures again and we are a little under on lighting. Can we talk it over tomorrow before the meeting?}\nThanks,\nDaniel',
    attachment: '{planning-notes|agenda|budget}.pdf',
  },
  {
    from: 'Priya Nair <priya@fernwood.example>',
    subject: '{Could you review the new drawings?|Out of the office on Friday|Re: site visit}',
    text: 'Hello {you},\n{I have put the second-floor drawings in the project folder. The stairs moved a little, so could you review them when you have a moment?|I am away on Friday for my sister’s graduation. Daniel has my notes and will cover the client meeting. Back on Monday.|Tuesday morning works for me. I will bring the survey and meet you at the north gate. Wear boots, it was muddy last week.}\nThanks,\nPriya',
  },
  {
    from: 'Mum <helen@ellis.example>',
    subject: '{Your old bicycle|Sunday lunch|The garden}',
    text: 'Hello love,\n{Dad found your old bicycle behind the shed and has pumped up the tyres. Do you want it, or shall we give it to the neighbours?|We are doing lunch at one on Sunday. Your aunt is coming too. Let me know which train you are on and Dad will meet you.|The pear tree has done so well this year that we cannot keep up. I have put a box aside for when you next visit.}\nLove, Mum',
  },
  {
    from: 'Tom Becker <tom@becker.example>',
    subject: '{Five-a-side moved to Wednesday|Still have your drill|Climbing next week?}',
    text: 'Hey {you},\n{The pitch is closed on Tuesday, so we are playing on Wednesday at the usual time. We are one short, so bring a friend if you can.|I just noticed I still have your drill. The shelves are up and mostly level. I can drop it round tomorrow after work.|A few of us are going to the climbing wall next week. Maya says she will come if you do. Let me know which evening suits.}\nCheers,\nTom',
  },
  {
    from: 'Elm Street Library <notices@elmlibrary.example>',
    subject:
      '{Your reservation is ready to collect|Two books are due next week|Reading group: this month’s book}',
    text: 'Dear {you},\n{The book you reserved has arrived at the front desk. We will hold it for seven days.|Two of your books are due back next week. You can renew them at the desk or by phone.|The reading group meets on Thursday evening in the upstairs room. Copies of this month’s book are at the desk.}\nThe library is open from nine to six, Monday to Saturday.',
    design: { colour: '#3f6212', button: 'See your loans' },
  },
  {
    from: 'Riverside Dental <reception@riversidedental.example>',
    subject: '{Your appointment on Tuesday at 9:40|Time for your check-up}',
    text: 'Dear {you},\n{This is a reminder of your appointment on Tuesday morning. Please arrive a few minutes early.|It has been six months since we last saw you, and we have appointments next week.}\nIf the time does not suit, call reception and we will find another.\nKind regards,\nRiverside Dental',
  },
  {
    from: 'Codeyard <notifications@codeyard.example>',
    subject:
      '{[tidepool] Review requested: Fix the date picker|[tidepool] Build passed on main|[tidepool] New comment: Export to CSV}',
    text: '{Sam asked you to review a change. It fixes the date picker when the week starts on Monday, and adds a test.|The build passed on the main branch. All tests ran, and the preview has been updated.|Sam commented: I tried this with last month’s data and the totals match. Shall we merge it tomorrow?}\nYou are getting this because you follow the tidepool project.',
    design: { colour: '#24292f', button: 'Open the project' },
  },
  {
    from: 'Aisha Rahman <aisha@allotments.example>',
    subject: '{Allotment work day this weekend|Minutes of the committee meeting|Spare tomato seedlings}',
    text: 'Dear all,\n{We are clearing the top path on Saturday morning. Bring gloves if you have them. There will be tea and cake afterwards.|Thanks to everyone who came to the meeting. We agreed to mend the water tank first and look at the fence in spring.|I have sown far too many tomatoes again. They are on the bench by my shed, so please help yourselves.}\nBest wishes,\nAisha',
  },
  {
    from: 'Sam Whitlock <sam@tidepool.example>',
    subject: '{Re: slides for the workshop|Coffee next week?|Question about the report}',
    text: 'Hi {you},\n{The slides look good to me. I would move the example earlier and leave more time for questions. Happy to run through it together tomorrow.|I am in town on Wednesday and Thursday next week. It would be good to catch up if you have half an hour.|In the second table of the report, are the figures by week or by month? I want to be sure before I share it with the team.}\nThanks,\nSam',
  },
  {
    from: 'Northline Rail <travel@northline.example>',
    subject: '{Your train on Friday leaves from platform 4|Engineering work on your route}',
    text: 'Hello {you},\n{Your train on Friday morning now leaves from platform 4. Your seat has not changed.|The line is closed for repairs on Sunday, and buses will run instead. Please allow an extra half hour.}\nWe hope you have a good journey.',
    design: { colour: '#0f766e', button: 'See your journey' },
  },
  {
    from: 'Oakfield School <office@oakfield.example>',
    subject: '{Parents’ evening next Thursday|Museum trip: packed lunch needed}',
    text: 'Dear parents,\n{Parents’ evening is next Thursday from four. Please let the office know which time you would like.|The class visits the museum on Monday. Children need a packed lunch and a raincoat. We will be back by three.}\nKind regards,\nThe school office',
  },
  {
    from: 'Grace Liu <grace@choir.example>',
    subject: '{Rehearsal notes for this week|Lift to the concert?|Thank you for Sunday}',
    text: 'Hi {you},\n{We will start with the second piece this week, so have a look at the last two pages. The hall is cold, bring a jumper.|I am driving to the concert and have two spare seats. Shall I pick you up at six?|Thank you for helping with the chairs on Sunday. Everyone said it was our best evening yet. Next rehearsal is in two weeks.}\nGrace',
  },
  {
    from: 'Owen Price <owen@priceplumbing.example>',
    subject: '{Re: the kitchen tap|Boiler service on Monday}',
    text: 'Hi {you},\n{The part for the tap came in today. I could come on Thursday morning if someone is at home. It should take about an hour.|Just checking that Monday still suits for the boiler. I will be there between eight and ten.}\nThanks,\nOwen',
  },
]);

export const ENGLISH_RECEIPTS = allVariants([
  {
    from: 'Paper Lantern Books <orders@paperlantern.example>',
    subject: 'Receipt for order {20418|20977|21340|21802}',
    text: 'Thank you for your order, {you}.\n{A Field Guide to Mosses|The Night Ferry|Bread at Home|Maps of Small Places}, quantity 1. Delivery by standard post.\nTotal paid: £{14.99|8.99|22.00|17.50} by card ending 4417. Please keep this receipt.',
    design: { colour: '#9a3412', button: 'View your order' },
  },
  {
    from: 'Northline Rail <tickets@northline.example>',
    subject: 'Your receipt: return to {York|Leeds|Durham|Bath}',
    text: 'Thank you for your booking, {you}.\nOne off-peak return to {York|Leeds|Durham|Bath}, with a reserved seat.\nTotal paid: £{38.40|27.10|52.80|61.20} by card ending 4417. This receipt is not a ticket.',
    design: { colour: '#0f766e', button: 'View your booking' },
  },
  {
    from: 'Greenway Grocer <receipts@greenway.example>',
    subject: 'Your receipt for order {7731|7968|8204|8455}',
    text: 'Hello {you}, your order has been delivered.\n{Apples, oats, milk and coffee|Bread, eggs, leeks and butter|Rice, lemons, lentils and tea|Flour, pears, cheese and honey}.\nTotal paid: £{23.15|19.60|21.85|26.40} by card ending 4417. Thank you for your order.',
    design: { colour: '#15803d', button: 'View your receipt' },
  },
]);
