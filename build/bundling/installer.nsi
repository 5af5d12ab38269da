; The installer for Windows. It needs no administrator: all that it writes belongs to the user.
; build/installer.py supplies VERSION, ICON, OUTPUT and LISTS, the file with the macros for files and extensions.
!include LogicLib.nsh
!include MUI2.nsh
!include "${LISTS}"

!define CLASSES "Software\Classes"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\LexReader"
!define OPEN '"$INSTDIR\LexReader.exe" "%1"'

Name LexReader
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
; The library is in $LOCALAPPDATA\LexReader, which is never touched.
InstallDir "$LOCALAPPDATA\Programs\LexReader"
InstallDirRegKey HKCU "${LISTED}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\LexReader.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
; NSIS's own texts, in the language of Windows.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Czech
!insertmacro MUI_LANGUAGE French
!insertmacro MUI_LANGUAGE German
!insertmacro MUI_LANGUAGE Italian
!insertmacro MUI_LANGUAGE Polish
!insertmacro MUI_LANGUAGE Spanish

LangString RUNNING ${LANG_ENGLISH} "LexReader is running. Close it, and try again."
LangString RUNNING ${LANG_CZECH} "LexReader je spuštěn. Zavřete jej a zkuste to znovu."
LangString RUNNING ${LANG_FRENCH} "LexReader est ouvert. Fermez-le, puis réessayez."
LangString RUNNING ${LANG_GERMAN} "LexReader läuft noch. Schließen Sie es und versuchen Sie es erneut."
LangString RUNNING ${LANG_ITALIAN} "LexReader è in esecuzione. Chiuderlo e riprovare."
LangString RUNNING ${LANG_POLISH} "LexReader jest uruchomiony. Zamknij go i spróbuj ponownie."
LangString RUNNING ${LANG_SPANISH} "LexReader está abierto. Ciérrelo y vuelva a intentarlo."

; A program that is running cannot be opened for writing. Going on would leave half an installation.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(RUNNING)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro Offer EXTENSION
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" LexReader.Document ""
!macroend

!macro Withdraw EXTENSION
  DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" LexReader.Document
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro WaitUntilClosed LexReader.exe
  !insertmacro WaitUntilClosed lexreader-cli.exe
  ; Only the older version knows its own files, and a library left from it could be loaded.
  ${If} ${FileExists} "$INSTDIR\Uninstall LexReader.exe"
    ExecWait '"$INSTDIR\Uninstall LexReader.exe" /S _?=$INSTDIR'
  ${EndIf}
  !insertmacro AddFiles
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\Uninstall LexReader.exe"
  CreateShortcut "$SMPROGRAMS\LexReader.lnk" "$INSTDIR\LexReader.exe"

  WriteRegStr HKCU "${CLASSES}\LexReader.Document\DefaultIcon" "" "$INSTDIR\LexReader.exe,0"
  WriteRegStr HKCU "${CLASSES}\LexReader.Document\shell\open\command" "" '${OPEN}'
  WriteRegStr HKCU "${CLASSES}\LexReader.Document\shell\open" FriendlyAppName LexReader
  !insertmacro EachExtension Offer
  ; Only LexReader's own kind of file opens in it by default.
  WriteRegStr HKCU "${CLASSES}\${SHARED}" "" LexReader.Document
  !insertmacro TellExplorer

  WriteRegStr HKCU "${LISTED}" DisplayName LexReader
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "$INSTDIR\LexReader.exe"
  WriteRegStr HKCU "${LISTED}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\Uninstall LexReader.exe"'
  WriteRegStr HKCU "${LISTED}" QuietUninstallString '"$INSTDIR\Uninstall LexReader.exe" /S'
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1
SectionEnd

; Files are deleted by name, so whatever the user has put into the folder stays.
Section Uninstall
  !insertmacro WaitUntilClosed LexReader.exe
  !insertmacro WaitUntilClosed lexreader-cli.exe
  !insertmacro RemoveFiles
  Delete "$INSTDIR\Uninstall LexReader.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\LexReader.lnk"
  !insertmacro EachExtension Withdraw
  DeleteRegKey HKCU "${CLASSES}\${SHARED}"
  DeleteRegKey HKCU "${CLASSES}\LexReader.Document"
  DeleteRegKey HKCU "${LISTED}"
  !insertmacro TellExplorer
SectionEnd
