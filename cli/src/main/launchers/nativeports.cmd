@echo off
rem Starts the nativeports.jar beside this file. NATIVEPORTS_OPTS has options for the JVM.
setlocal
for %%j in (java.exe) do set "NATIVEPORTS_JAVA=%%~$PATH:j"
if defined JAVA_HOME set "NATIVEPORTS_JAVA=%JAVA_HOME%\bin\java.exe"
if not defined NATIVEPORTS_JAVA goto noJava
if not exist "%NATIVEPORTS_JAVA%" goto noJava
"%NATIVEPORTS_JAVA%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC %NATIVEPORTS_OPTS% -jar "%~dp0nativeports.jar" %*
exit /b %ERRORLEVEL%

:noJava
if not defined NATIVEPORTS_JAVA set "NATIVEPORTS_JAVA=java.exe"
>&2 echo error: there is no "%NATIVEPORTS_JAVA%"
>&2 echo   hint: install a JDK 17 or newer, and put it on the PATH or point JAVA_HOME at it
exit /b 1
