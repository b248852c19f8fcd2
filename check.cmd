@echo off
rem Runs the tests, but for the few that are marked thorough. Any arguments go to pytest.
"%~dp0scripts\launch.cmd" check %*
