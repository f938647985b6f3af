@echo off
rem Double-click this to play on Windows.
cd /d "%~dp0"
rem Windows has a "python" that only opens its Store, so each is tried before it is trusted.
set "PYTHON="
python -c "pass" >nul 2>&1 && set "PYTHON=python"
py -3 -c "pass" >nul 2>&1 && set "PYTHON=py -3"
if not defined PYTHON (
    echo Red-Handed needs Python. Install it from python.org, then double-click this file again.
    pause
    exit /b 1
)
%PYTHON% run.py play %* || pause
