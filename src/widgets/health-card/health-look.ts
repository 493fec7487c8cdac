import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import {
  Check,
  CheckCheck,
  CircleAlert,
  CircleQuestionMark,
  type LucideIcon,
  OctagonAlert,
  TriangleAlert,
} from 'lucide-react';
import type { HealthStatus } from '../../domain/codes/health-score';
import type { Tone } from '../../ui/tone';

interface HealthLook {
  word: MessageDescriptor;
  icon: LucideIcon;
  tone: Tone;
}

/** The style sheet gives good and poor their own shades of these tones. */
export const HEALTH_LOOKS: Record<HealthStatus, HealthLook> = {
  excellent: { word: msg`Excellent`, icon: CheckCheck, tone: 'ok' },
  good: { word: msg`Good`, icon: Check, tone: 'ok' },
  fair: { word: msg`Fair`, icon: TriangleAlert, tone: 'warn' },
  poor: { word: msg`Poor`, icon: CircleAlert, tone: 'high' },
  critical: { word: msg`Critical`, icon: OctagonAlert, tone: 'high' },
  unknown: { word: msg`Unknown`, icon: CircleQuestionMark, tone: 'unknown' },
};
