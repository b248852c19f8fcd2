@echo off
rem Makes .venv hold this clone with the extras named as arguments. Quick when it already does.
"%~dp0launch.cmd" setup %*
