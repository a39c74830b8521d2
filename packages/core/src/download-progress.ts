export interface DownloadProgress {
  kind: "download";
  name: string;
  bytes: number;
  /** Absent when the server does not say. */
  totalBytes?: number;
  /** Present when a request has failed, and will be made again after a pause. */
  retry?: { reason: string; seconds: number };
}
