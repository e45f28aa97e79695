@echo off
rem This is the bingohall command, for the hall that the service runs.
setlocal
set "BINGOHALL_DATA_DIR=%ProgramData%\BingoHall"
dir "%BINGOHALL_DATA_DIR%" >nul 2>&1
if errorlevel 1 (
  echo Open the Command Prompt with "Run as administrator", and try again.
  exit /b 1
)
"%~dp0program\python.exe" -X utf8 -m bingohall %*
exit /b %errorlevel%
