@echo off
rem Double-click to open the control panel. The first start installs into .venv, beside this file.
setlocal
rem tomllib came with Python 3.11.
set "launcher=py -3"
py -3 -c "import tomllib" >nul 2>&1
if not errorlevel 1 goto run
set "launcher=python"
call python -c "import tomllib" >nul 2>&1
if not errorlevel 1 goto run
echo swappilot needs Python 3.11 or later. Install it from python.org, then open this file again.
pause
exit /b 1

:run
call %launcher% "%~dp0run.py" %*
set "status=%errorlevel%"
rem After a double click the window would close before the error could be read.
if not "%status%"=="0" if "%~1"=="" pause
exit /b %status%
