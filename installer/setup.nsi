; installer/build.py gives VERSION, RUNTIME, HALL, EXTRAS, OUTPUT and COMPRESSION.
Target amd64-unicode
${COMPRESSION}
ManifestDPIAware true
RequestExecutionLevel admin
Name "Bingo Hall"
BrandingText "Bingo Hall ${VERSION}"
OutFile "${OUTPUT}"
; No other folder is offered: one that users can write would let them change the service.
InstallDir "$PROGRAMFILES64\Bingo Hall"
ShowInstDetails nevershow
ShowUninstDetails nevershow

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include WordFunc.nsh

!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\BingoHall"
!define PROGRAM "$INSTDIR\program"
!define EARLIER "$INSTDIR\earlier"
!define RUN "-X utf8 -m bingohall.windows"

Var Port
Var CanGoBack
Var Greeting
Var Preparing
Var Farewell
Var FirstPage
Var Result
Var Said

!define MUI_ICON "${EXTRAS}/hall.ico"
!define MUI_UNICON "${EXTRAS}/hall.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${EXTRAS}/side.bmp"
!define MUI_WELCOMEPAGE_TITLE "Bingo Hall ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "$Greeting"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "The hall is running"
!define MUI_FINISHPAGE_TEXT "$Farewell"
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open the hall"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenTheHall
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This stops the hall and removes the program. The hall's \
  records and backups stay in $APPDATA\BingoHall, and a later install carries on with them."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Run a step of bingohall/windows/__main__.py.
!macro Step WORDS
  nsExec::ExecToStack '"${PROGRAM}\python.exe" -m bingohall.windows ${WORDS}'
  Pop $Result
  Pop $Said
!macroend

!macro Fail WORDS
  MessageBox MB_ICONSTOP "${WORDS}" /SD IDOK
  SetErrorLevel 1
  Abort
!macroend

; Windows will not move a folder from which a program is running, so this also finds one that is.
!macro MoveProgramAside
  RMDir /r "${EARLIER}"
  StrCpy $0 0
  ${DoWhile} ${FileExists} "${PROGRAM}\*.*"
    ClearErrors
    Rename "${PROGRAM}" "${EARLIER}"
    ${IfNot} ${Errors}
      ${Break}
    ${EndIf}
    Sleep 1000
    IntOp $0 $0 + 1
    ${If} $0 >= 10
    ${AndIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
      "Close the practice hall's window, and then press Retry." /SD IDCANCEL IDCANCEL`
      nsExec::Exec '"$SYSDIR\sc.exe" start BingoHall'
      SetErrorLevel 1
      Abort "Nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

Function .onInit
  SetShellVarContext all
  ${IfNot} ${AtLeastWin10}
    !insertmacro Fail "Bingo Hall needs Windows 10 or later."
  ${EndIf}

  ReadRegStr $0 HKLM "${KEY}" DisplayVersion
  ${If} $0 == ""
    StrCpy $Greeting "This makes this PC the hall's server. The hall will start whenever the PC \
      does, and the tills and monitors on your network will be able to reach it.$\n$\nIt takes a few \
      minutes, and needs no internet."
    StrCpy $Preparing "Preparing the hall's records. This can take a minute or two."
  ${Else}
    ${VersionCompare} $0 "${VERSION}" $1
    ${If} $1 == 1
      !insertmacro Fail "This PC has Bingo Hall $0, which is newer than this installer."
    ${EndIf}
    StrCpy $Greeting "This PC has Bingo Hall $0. Its records will be backed up and kept.$\n$\nThe \
      hall stops for a few minutes, so do not go on during a session."
    StrCpy $Preparing "Backing up and upgrading the hall's records. This can take a few minutes."
  ${EndIf}

  ${GetParameters} $0
  ${GetOptions} $0 "/PORT=" $Port
  ${If} $Port == ""
    ReadRegStr $Port HKLM "${KEY}" Port
  ${EndIf}
  ${If} $Port == ""
    StrCpy $Port 8000
  ${EndIf}
  IntOp $0 $Port + 0
  ${If} $0 != $Port
  ${OrIf} $0 < 1
  ${OrIf} $0 > 65000
  ${OrIf} $0 = 8001
    !insertmacro Fail "/PORT takes a number up to 65000. The practice hall has 8001."
  ${EndIf}
FunctionEnd

Section
  SetDetailsPrint textonly
  SetOutPath "$INSTDIR"
  DetailPrint "Stopping the hall, if it is running"
  !insertmacro Step "stop"
  !insertmacro MoveProgramAside
  StrCpy $CanGoBack yes

  DetailPrint "Copying the program"
  SetDetailsPrint none
  AllowSkipFiles off
  SetOutPath "${PROGRAM}"
  File /r "${RUNTIME}/*"
  SetOutPath "${PROGRAM}\Lib\site-packages"
  File /r "${HALL}/*"
  SetOutPath "$INSTDIR"
  SetDetailsPrint textonly

  DetailPrint "$Preparing"
  !insertmacro Step "prepare $Port"
  ${If} $Result != 0
    Call GoBack
    !insertmacro Fail "$Said$\nThe hall is left as it was."
  ${EndIf}
  StrCpy $CanGoBack ""

  SetDetailsPrint none
  RMDir /r "${EARLIER}"
  File /x side.bmp "${EXTRAS}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  WriteRegStr HKLM "${KEY}" DisplayName "Bingo Hall"
  WriteRegStr HKLM "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKLM "${KEY}" DisplayIcon "$INSTDIR\hall.ico"
  WriteRegStr HKLM "${KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKLM "${KEY}" Port $Port
  WriteRegDWORD HKLM "${KEY}" NoModify 1
  WriteRegDWORD HKLM "${KEY}" NoRepair 1
  CreateDirectory "$SMPROGRAMS\Bingo Hall"
  !macro Shortcuts FOLDER
    CreateShortcut "${FOLDER}\Bingo Hall.lnk" "${PROGRAM}\pythonw.exe" "${RUN} open $Port" \
      "$INSTDIR\hall.ico"
    CreateShortcut "${FOLDER}\Bingo Hall practice.lnk" "${PROGRAM}\python.exe" "${RUN} practise" \
      "$INSTDIR\practice.ico"
  !macroend
  !insertmacro Shortcuts "$DESKTOP"
  !insertmacro Shortcuts "$SMPROGRAMS\Bingo Hall"
  CreateShortcut "$SMPROGRAMS\Bingo Hall\Notices.lnk" "${PROGRAM}\NOTICES.txt"
  SetDetailsPrint textonly

  DetailPrint "Starting the hall"
  !insertmacro Step "start $Port"
  ${If} $Result != 0
    !insertmacro Fail "$Said"
  ${ElseIf} $Said != ""
    MessageBox MB_ICONEXCLAMATION "$Said" /SD IDOK
  ${EndIf}

  !insertmacro Step "code"
  ${If} $Result == 0
  ${AndIf} $Said != ""
    StrCpy $Farewell "Press Finish to name the hall and its first manager. The page fills in this \
      set-up code for you:$\n$\n$Said"
    StrCpy $FirstPage "set-up/#$Said"
  ${Else}
    StrCpy $Farewell "Its records were backed up and kept. Reload the tills and monitors."
  ${EndIf}
SectionEnd

; After a full disk or a refusal, the earlier program carries on.
Function GoBack
  ${If} $CanGoBack == yes
    StrCpy $CanGoBack ""
    SetOutPath "$TEMP"
    RMDir /r "${PROGRAM}"
    Rename "${EARLIER}" "${PROGRAM}"
    nsExec::Exec '"$SYSDIR\sc.exe" start BingoHall'
    RMDir "$INSTDIR" ; It is empty if there was no earlier program.
  ${EndIf}
FunctionEnd

Function .onInstFailed
  Call GoBack
FunctionEnd

; Explorer hands the address to the desktop, so the browser does not run as an administrator.
Function OpenTheHall
  Exec '"$WINDIR\explorer.exe" "http://localhost:$Port/$FirstPage"'
FunctionEnd

Function un.onInit
  SetShellVarContext all
FunctionEnd

Section Uninstall
  SetDetailsPrint none
  SetOutPath "$TEMP"
  !insertmacro Step "stop"
  !insertmacro MoveProgramAside
  Rename "${EARLIER}" "${PROGRAM}"
  !insertmacro Step "remove"
  ${If} $Result != 0
  ${AndIf} ${FileExists} "${PROGRAM}\python.exe"
    !insertmacro Fail "$Said"
  ${EndIf}
  Delete "$DESKTOP\Bingo Hall.lnk"
  Delete "$DESKTOP\Bingo Hall practice.lnk"
  RMDir /r "$SMPROGRAMS\Bingo Hall"
  RMDir /r "${PROGRAM}"
  Delete "$INSTDIR\bingohall.cmd"
  Delete "$INSTDIR\hall.ico"
  Delete "$INSTDIR\practice.ico"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKLM "${KEY}"
SectionEnd
