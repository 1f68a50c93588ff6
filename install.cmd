@echo off
setlocal
rem PowerShell 7's module path would keep Windows PowerShell from checking a signature.
set PSModulePath=
rem A double click opens a .ps1 file in an editor, so this runs it.
powershell -NoProfile -ExecutionPolicy Bypass -File "%~dp0install.ps1" %*
set status=%errorlevel%
if "%~1"=="" pause
exit /b %status%
