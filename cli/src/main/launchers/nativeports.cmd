@echo off
rem Starts the nativeports.jar beside this file. NATIVEPORTS_OPTS has options for the JVM.
setlocal
set "NATIVEPORTS_JAVA=java"
if defined JAVA_HOME set "NATIVEPORTS_JAVA=%JAVA_HOME%\bin\java.exe"
"%NATIVEPORTS_JAVA%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC %NATIVEPORTS_OPTS% -jar "%~dp0nativeports.jar" %*
exit /b %ERRORLEVEL%
