import type { Env } from '@statusline-kit/core/internal';

/** Windows shows a toast only for an application that it knows, and PowerShell is one. */
const TOAST = `$ErrorActionPreference = 'Stop'
$toasts = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]
$xml = $toasts::GetTemplateContent('ToastText02')
$xml.SelectSingleNode('//text[@id=1]').InnerText = $env:STATUSLINE_TITLE
$xml.SelectSingleNode('//text[@id=2]').InnerText = $env:STATUSLINE_TEXT
$app = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe'
$toasts::CreateToastNotifier($app).Show([Windows.UI.Notifications.ToastNotification]::new($xml))`;

export interface NotifierCall {
  file: string;
  args: string[];
  env?: Env;
}

/** `notify-send` reads backslash escapes in a body, and the desktop reads markup. */
function asBody(text: string): string {
  return text
    .replaceAll('\\', '\\\\')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}

/** How the system shows a notification. The text is never part of a script. */
export function systemNotifier(
  { title, text }: { title: string; text: string },
  platform: NodeJS.Platform = process.platform,
): NotifierCall {
  if (platform === 'darwin') {
    const script = [
      'on run argv',
      'display notification (item 2 of argv) with title (item 1 of argv)',
      'end run',
    ];
    return { file: 'osascript', args: [...script.flatMap((line) => ['-e', line]), '--', title, text] };
  }
  if (platform === 'win32') {
    const args = ['-NoProfile', '-NonInteractive', '-Command', TOAST.replaceAll('\n', '; ')];
    return { file: 'powershell', args, env: { STATUSLINE_TITLE: title, STATUSLINE_TEXT: text } };
  }
  return { file: 'notify-send', args: ['--', title, asBody(text)] };
}
