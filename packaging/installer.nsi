; The Windows installer, from the folder that build.py makes:  makensis -DVERSION=1.2.3 packaging/installer.nsi
; It installs for the current user, and so needs no administrator.
Unicode true
; A 64-bit installer where this NSIS can make one, since Wine may lack 32 bits.
!if /FileExists "${NSISDIR}\Stubs\zlib-amd64-unicode"
  Target amd64-unicode
!endif
!include MUI2.nsh
!include FileFunc.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\ppigui"
!define CLASSES "Software\Classes"

Name "ppigui ${VERSION}"
OutFile "..\dist\ppigui-${VERSION}-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\ppigui"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
RequestExecutionLevel user

!define MUI_FINISHPAGE_RUN "$INSTDIR\ppigui.exe"
!insertmacro MUI_PAGE_LICENSE "..\LICENSE"
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Only what the installer wrote, so that a project saved into the folder stays.
!macro RemoveProgram
  ClearErrors
  Delete "$INSTDIR\ppigui.exe"
  Delete "$INSTDIR\ppigui-cli.exe"
  ${If} ${Errors}
    MessageBox MB_OK|MB_ICONSTOP "ppigui is running. Close it, and start this again." /SD IDOK
    Abort
  ${EndIf}
  RMDir /r "$INSTDIR\_ppigui"
  Delete "$INSTDIR\LICENSE"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "..\dist\ppigui\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\ppigui.lnk" "$INSTDIR\ppigui.exe"

  WriteRegStr HKCU "${CLASSES}\.ppigui" "" "ppigui.project"
  WriteRegStr HKCU "${CLASSES}\ppigui.project" "" "ppigui project"
  WriteRegStr HKCU "${CLASSES}\ppigui.project\DefaultIcon" "" "$INSTDIR\ppigui.exe,0"
  WriteRegStr HKCU "${CLASSES}\ppigui.project\shell\open\command" "" '"$INSTDIR\ppigui.exe" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "ppigui"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\ppigui.exe,0"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\ppigui.lnk"
  DeleteRegKey HKCU "${CLASSES}\.ppigui"
  DeleteRegKey HKCU "${CLASSES}\ppigui.project"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  ${RefreshShellIcons}
SectionEnd
