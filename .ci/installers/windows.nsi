; Installs for one user, without an administrator. build.py defines VERSION, PAYLOAD and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
; Small enough, and quick to build and to unpack. Not solid, which would first unpack everything into a temporary file.
SetCompressor zlib
AllowSkipFiles off

!define NAME "SafeCity Explorer"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\SafeCityExplorer"
!define LAUNCH "-I -m safecity.desktop"
Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\SafeCity"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!include MUI2.nsh
!include WinVer.nsh
!define MUI_ICON "${PAYLOAD}/icon.ico"
!define MUI_UNICON "${PAYLOAD}/icon.ico"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(Finished)"
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION Launch
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(WorkStays)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
Var Work
; Windows' own language is used, or else the first.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Arabic
!insertmacro MUI_LANGUAGE French
!insertmacro MUI_LANGUAGE Hindi
!insertmacro MUI_LANGUAGE Spanish
!include /CHARSET=UTF8 windows-words.nsh

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "${NAME}"
VIAddVersionKey /LANG=0 FileDescription "${NAME}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

; Windows refuses to rename a folder that a program or an antivirus tool is reading.
!macro Move FROM TO
  StrCpy $1 0
  ${DoWhile} ${FileExists} "$INSTDIR\${FROM}"
    Rename "$INSTDIR\${FROM}" "$INSTDIR\${TO}"
    IntOp $1 $1 + 1
    ${If} ${FileExists} "$INSTDIR\${FROM}"
      Sleep 500
      ${If} $1 > 20
      ${AndIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(InUse)" /SD IDCANCEL IDCANCEL`
        Rename "$INSTDIR\old" "$INSTDIR\app"
        Abort
      ${EndIf}
    ${EndIf}
  ${Loop}
!macroend

; Its libraries cannot be deleted until the app that has just stopped has let go of them.
!macro RemoveOld
  ${For} $1 1 60
    RMDir /r "$INSTDIR\old"
    ${IfNotThen} ${FileExists} "$INSTDIR\old" ${|} ${Break} ${|}
    Sleep 1000
  ${Next}
!macroend

!macro StopAndSetAside PYTHON
  SetOutPath "$PROFILE"
  nsExec::Exec '"$INSTDIR\${PYTHON}" ${LAUNCH} stop'
  RMDir /r "$INSTDIR\old"
  !insertmacro Move app old
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(Unsupported)" /SD IDOK
    Abort
  ${EndIf}
  ; Two installers at once would unpack over each other.
  System::Call 'kernel32::CreateMutex(p 0, i 0, t "SafeCityExplorerInstaller") p .r0 ?e'
  Pop $0
  ${IfThen} $0 = 183 ${|} Abort ${|}
FunctionEnd

; An earlier version stays whole until this one is unpacked beside it, and none of its files outlives it.
Section
  RMDir /r "$INSTDIR\new"
  SetOutPath "$INSTDIR\new"
  File /r "${PAYLOAD}/*"
  !insertmacro StopAndSetAside new\python.exe
  !insertmacro Move new app
  !insertmacro RemoveOld

  WriteUninstaller "$INSTDIR\Uninstall.exe"
  ; Wine writes a shortcut's target in the system's code page, which may lack the letters of her name.
  GetFullPathName /SHORT $0 "$INSTDIR\app\pythonw.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$0" "${LAUNCH}" "$INSTDIR\app\icon.ico"
  CreateShortcut "$DESKTOP\${NAME}.lnk" "$0" "${LAUNCH}" "$INSTDIR\app\icon.ico"
  WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\app\icon.ico"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
  ; Python compiles what it imports. Doing that now makes her first click as quick as any other.
  DetailPrint "$(Preparing)"
  nsExec::Exec '"$INSTDIR\app\python.exe" -I -c "import tkinter.ttk, safecity.desktop.launcher, safecity.desktop.server, safecity.workspace.session, streamlit.web.cli"'
SectionEnd

Function .onInstFailed
  SetOutPath "$PROFILE"
  RMDir /r "$INSTDIR\new"
FunctionEnd

Function Launch
  Exec '"$INSTDIR\app\pythonw.exe" ${LAUNCH}'
FunctionEnd

; The same folders, in the same order, as safecity.paths.home.
Function un.onInit
  ReadEnvStr $Work SAFECITY_HOME
  ${If} $Work == ""
    StrCpy $Work "$PROFILE\.safecity"
    ${IfNotThen} ${FileExists} "$Work" ${|} StrCpy $Work "$LOCALAPPDATA\safecity" ${|}
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro StopAndSetAside app\python.exe
  !insertmacro RemoveOld
  RMDir /r "$INSTDIR\new"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  Delete "$DESKTOP\${NAME}.lnk"
  DeleteRegKey HKCU "${LISTING}"
  DetailPrint "$Work"
  MessageBox MB_ICONINFORMATION "$(WorkStays)" /SD IDOK
SectionEnd
