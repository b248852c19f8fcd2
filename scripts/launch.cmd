@echo off
rem Hands its arguments to launch.py, under the first Python that it finds.
rem Each is tried first, because `python` may be only a link to the Microsoft Store.
setlocal
set "is_recent=import sys; sys.exit(sys.version_info < (3, 7))"
set found="%PYTHON%"
if defined PYTHON %found% -c "%is_recent%" >nul 2>nul && goto launch
set found=python
%found% -c "%is_recent%" >nul 2>nul && goto launch
set found=py -3
%found% -c "%is_recent%" >nul 2>nul && goto launch
echo Ghosthouse needs Python 3.11 or later. Install it, or name it in PYTHON. 1>&2
exit /b 2

:launch
%found% -IS "%~dp0launch.py" %*
exit /b %errorlevel%
