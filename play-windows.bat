@echo off
rem Double-click this on Windows. Any Python will do here: start.py looks for a suitable one.
setlocal
if not exist "%~dp0start.py" goto in_the_zip
set "python=py -3"
%python% -c "" >nul 2>&1
if not %errorlevel%==0 set "python=python"
%python% -c "" >nul 2>&1
if not %errorlevel%==0 goto no_python
%python% "%~dp0start.py" %*
set status=%errorlevel%
if not %status%==0 pause
exit /b %status%

:no_python
echo Install Python 3.13 from python.org, then double-click this again.
echo Installez Python 3.13 depuis python.org, puis double-cliquez de nouveau ici.
pause
exit /b 2

:in_the_zip
echo First extract the whole ZIP file, then double-click this in the extracted folder.
echo Extrayez d'abord tout le fichier ZIP, puis double-cliquez ici dans le dossier extrait.
pause
exit /b 2
