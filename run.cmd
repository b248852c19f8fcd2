@echo off
rem `.\run ARGS` is `ghosthouse ARGS`, straight from a clone.
setlocal
set "GHOSTHOUSE_COMMAND=.\run"
if /i not "%cd%\"=="%~dp0" set "GHOSTHOUSE_COMMAND=%~dpn0"
"%~dp0scripts\launch.cmd" run %*
