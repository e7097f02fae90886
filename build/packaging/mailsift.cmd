@echo off
setlocal
if "%~1"=="" (start "" "%~dp0..\..\Mailsift.exe" & exit /b)
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Mailsift.exe" --require "%~dp0..\app\lifeline.cjs" "%~dp0..\app\dist\cli.js" %*
