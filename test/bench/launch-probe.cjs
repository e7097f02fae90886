// Loaded into Electron before an app. Prints the time at which SELECTOR has been drawn, and quits.
process.nextTick(async () => {
  const { app } = process.getBuiltinModule('module').createRequire(__filename)('electron');
  const drawn = `new Promise(function look(resolve) {
    const found = document.querySelector(${JSON.stringify(process.env.SELECTOR)});
    requestAnimationFrame(() => (found ? resolve(Date.now()) : look(resolve)));
  })`;
  app.once('web-contents-created', (_, contents) => {
    contents.once('dom-ready', async () => {
      console.log(`drawn at ${await contents.executeJavaScript(drawn)}`);
      app.quit();
    });
  });
});
