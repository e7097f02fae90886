// Loaded into the launcher's child. A killed launcher can pass nothing on, and a child that outlived
// it would go on holding the data folder's lock.
const launcher = Number(process.env.MAILSIFT_LAUNCHER_PID);

// Programs that Mailsift starts, such as a password command or the browser, must not inherit these.
delete process.env.MAILSIFT_LAUNCHER_PID;
delete process.env.ELECTRON_RUN_AS_NODE;

if (launcher) {
  setInterval(() => {
    if (process.ppid !== launcher) process.kill(process.pid, 'SIGKILL');
  }, 200).unref();
}
